#include "loaders/common/DatasetBuilder.h"

namespace proofsheet {

void DatasetBuilder::expectFiles(size_t count)
{
    dataset.samples.reserveMore(count);
    // Room that stays unused is never touched, and costs nothing.
    constexpr size_t objectsEach = 8;
    dataset.objects.reserveMore(count * objectsEach);
    // The split lists follow.
    constexpr size_t further = 64;
    if (count > dataset.files.size())
        dataset.files.reserve(dataset.files.size() + count + further);
}

Row DatasetBuilder::addFile(QString path, const FileStamp& stamp)
{
    dataset.files.push_back({std::move(path), stamp});
    return Row(dataset.files.size() - 1);
}

SplitSet DatasetBuilder::split(const QString& label)
{
    if (label.isEmpty())
        return 0;
    if (!dataset.splits.contains(label)) {
        if (dataset.splits.size() == mostSplits) {
            dataset.notes.append(
                phrase("The split \"%1\" is left out: a dataset can have %2.", label, mostSplits));
            return 0;
        }
        dataset.splits.append(label);
    }
    return splitBit(dataset.splits.indexOf(label));
}

qint32 DatasetBuilder::category(std::string_view name)
{
    const Row code = m_categoryNames.codeOf(name);
    if (code == m_categoryOfName.size()) {
        m_categoryOfName.push_back(qint32(dataset.categories.size()));
        dataset.categories.push_back({toText(name)});
    }
    return m_categoryOfName[code];
}

Row DatasetBuilder::addObject(ObjectTable::Record record)
{
    record.sample = dataset.samples.size() - 1;
    record.file = dataset.samples.file.back();
    return dataset.objects.append(record);
}

void DatasetBuilder::setLabels(QStringList names, std::vector<qint32> codes)
{
    for (const QString& name : std::as_const(names))
        dataset.categories.push_back({name});
    dataset.samples.attributes.push_back({.name = u"label"_s,
                                          .kind = Attribute::Kind::Text,
                                          .codes = std::move(codes),
                                          .dictionary = std::move(names)});
}

void DatasetBuilder::report(std::string_view check, QString message, const QString& file, Row sample,
                            Row object)
{
    dataset.findings.push_back({check, std::move(message), sample, object, file});
}

void DatasetBuilder::sortCategories(size_t first)
{
    const std::vector<Category> unsorted = dataset.categories;
    std::vector<Row> order = allRows(unsorted.size());
    std::ranges::sort(std::span(order).subspan(first), {},
                      [&](Row category) { return unsorted[category].name; });
    std::vector<qint32> moved(order.size());
    for (size_t place = 0; place < order.size(); ++place) {
        moved[order[place]] = qint32(place);
        dataset.categories[place] = unsorted[order[place]];
    }
    for (qint32& category : dataset.objects.category)
        category = moved[category];
    for (qint32& category : m_categoryOfName)
        category = moved[category];
}

Dataset DatasetBuilder::finish()
{
    // A reader with millions of objects allocates the table itself, and fills it in parallel.
    if (dataset.objects.ofSample.count() != dataset.samples.size())
        dataset.objects.ofSample = Grouping::ofOwners(dataset.objects.sample, dataset.samples.size());
    if (dataset.isFractional)
        dataset.objects.fractionalBox =
            std::exchange(dataset.objects.box, std::vector<Box>(dataset.objects.size()));
    std::ranges::move(sampleAttributes.finish(dataset.samples.size()),
                      std::back_inserter(dataset.samples.attributes));
    std::ranges::move(objectAttributes.finish(dataset.objects.size()),
                      std::back_inserter(dataset.objects.attributes));
    if (sampleAttributes.hasDroppedColumns() || objectAttributes.hasDroppedColumns())
        dataset.notes.append(
            phrase("Only the first %1 attributes are shown.", AttributeCollector::mostColumns));
    dataset.splits = splitNames(dataset.splits);
    m_imageFolders.resize(std::max<size_t>(m_imageFolders.size(), 1));
    dataset.images = std::make_shared<ImageFinder>(dataset.source, std::move(m_imageFolders));
    return std::move(dataset);
}

} // namespace proofsheet

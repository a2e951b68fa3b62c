#include "loaders/voc/VocWriter.h"

#include "loaders/common/Tokens.h"
#include "model/base/Parallel.h"
#include "model/files/Path.h"

namespace proofsheet::voc {
namespace {

class Writer {
public:
    explicit Writer(ExportJob& job)
        : m_job(job),
          m_records(job.isSameFormat() ? static_cast<const VocRecords*>(job.dataset.records.get()) : nullptr)
    {}

    Result<> write()
    {
        using enum ExportJob::Holds;
        if (Result<> begun = m_records
                                 ? Result<>()
                                 : m_job.beginConversion(Boxes | Parts | ObjectAttributes | OverlappingSplits,
                                                         ExportJob::Frame::Stored);
            !begun)
            return begun;
        m_job.manifest["voc_origin"_L1] = m_records ? m_records->origin : 1;
        for (const ExportItem& item : m_job.subset.items)
            m_names.append(m_job.placeImage(item, u"JPEGImages"_s, ExportJob::FlatUniqueStems));
        Result<> done = parallelSteps(m_job.subset.items.size(), m_job.progress, u"Writing annotations"_s,
                                      [this](size_t place) { return writeItem(Row(place)); });
        if (done && m_records && !m_job.subset.hasNewSplit)
            done = carryLists();
        addSplitLists();
        addClassList();
        for (const auto& [name, rows] : m_lists)
            done = done.and_then([&, &name = name, &rows = rows] { return m_job.output.write(name, rows); });
        return done.and_then([&] { return m_job.output.makeFolder(u"JPEGImages"_s); });
    }

private:
    QString stemOfItem(Row item) const { return path::stem(m_names.at(item)).toString(); }

    Result<> writeItem(Row place)
    {
        const ExportItem& item = m_job.subset.items[place];
        return xmlFor(m_job, item, m_names.at(place), m_records)
            .and_then([&](const QByteArray& xml) {
                return m_job.output.write(phrase("Annotations/%1.xml", stemOfItem(place)), xml);
            })
            .and_then([&] {
                return m_records ? writeMasks(m_job, item, stemOfItem(place), *m_records) : Result<>();
            });
    }

    /// Keeps the selected rows of every list in ImageSets, per-class lists too.
    Result<> carryLists()
    {
        const Dataset& dataset = m_job.dataset;
        for (size_t index = 0; index < m_records->collections.size(); ++index) {
            const Collection& collection = m_records->collections[index];
            QHash<std::string, Row> itemOfStem;
            for (const Row place : rowsUpTo(m_job.subset.items.size())) {
                if (const Row sample = m_job.subset.items[place].sample;
                    dataset.samples.imageFolder[sample] == index)
                    itemOfStem.insert(
                        path::stem(dataset.files[dataset.samples.file[sample]].path).toString().toStdString(),
                        place);
            }
            for (const ListFile& list : collection.lists) {
                const QString name = path::relative(list.path, collection.base);
                if (name.count(u'/') != 2)
                    continue;
                const Result<TextFile> text = readText(*dataset.source, list.path);
                if (!text)
                    return fail(text.error());
                carryRows(*text, itemOfStem, m_lists[u"ImageSets/"_s + name.section(u'/', 1)]);
                m_carriedSplits.append(list.split);
            }
        }
        return {};
    }

    void carryRows(const TextFile& text, const QHash<std::string, Row>& itemOfStem, QByteArray& rows) const
    {
        for (const std::string_view row : splitLines(text.view())) {
            for (const std::string_view id : idsInRow(row)) {
                if (const Row item = itemOfStem.value(std::string(id), noRow); item != noRow) {
                    rows += stemOfItem(item).toUtf8()
                            + (row.starts_with(id) && !path::isImage(toText(row))
                                   ? toText(row.substr(id.size())).toUtf8()
                                   : "")
                            + '\n';
                    break;
                }
            }
        }
    }

    void addSplitLists()
    {
        const Subset& subset = m_job.subset;
        const QStringList carried = splitNames(m_carriedSplits);
        for (qsizetype split = 0; split < subset.splits.size(); ++split) {
            for (const Row place : rowsUpTo(carried.contains(subset.splits[split])
                                                    || m_carriedSplits.contains(subset.splits[split])
                                                ? 0
                                                : subset.items.size())) {
                if (subset.items[place].splits & splitBit(split))
                    m_lists[phrase("ImageSets/Main/%1.txt", subset.splits[split])] +=
                        stemOfItem(place).toUtf8() + '\n';
            }
        }
        // torchvision opens nothing without a list.
        for (const Row place : rowsUpTo(subset.splits.isEmpty() ? subset.items.size() : 0))
            m_lists[u"ImageSets/Main/train.txt"_s] += stemOfItem(place).toUtf8() + '\n';
        if (m_records && subset.hasNewSplit && !m_records->collections.front().lists.empty())
            m_job.note(u"The source's lists in ImageSets are replaced by the new split."_s);
    }

    /// It keeps two subsets' class numbers alike, and tells what a class mask's indexes mean.
    void addClassList()
    {
        const bool changesClasses =
            !m_job.options.renamedClasses.isEmpty() || !m_job.options.droppedClasses.isEmpty();
        const auto hasMasks = [](const Collection& collection) { return !collection.classMasks.isEmpty(); };
        const bool numbersMasks = m_records && std::ranges::any_of(m_records->collections, hasMasks);
        if (numbersMasks && !changesClasses && m_records->maskClasses != m_job.dataset.categoryNames())
            return;
        for (const QString& name :
             numbersMasks ? maskClassesFor(m_job, *m_records).names : m_job.subset.classNames())
            m_lists[u"label_list.txt"_s] += printable(name).toUtf8() + '\n';
        if (changesClasses && m_lists.size() > size_t(m_job.subset.splits.size()) + 1)
            m_job.note(u"Lists in ImageSets that are about one class keep their names and flags."_s);
    }

    ExportJob& m_job;
    const VocRecords* m_records;
    QStringList m_names;
    std::map<QString, QByteArray> m_lists;
    QStringList m_carriedSplits;
};

} // namespace

Result<> write(ExportJob& job)
{
    return Writer(job).write();
}

} // namespace proofsheet::voc

#include "loaders/csv/Csv.h"

#include "loaders/common/Tokens.h"
#include "loaders/csv/CsvText.h"
#include "loaders/export/ExportJob.h"
#include "model/files/Path.h"

#include <set>

namespace proofsheet::csv {
namespace {

using LabelColumns = ExportOptions::LabelColumns;

void appendTexts(QByteArray& out, const QStringList& texts)
{
    std::vector<std::string> owned;
    std::ranges::transform(texts, std::back_inserter(owned), &QString::toStdString);
    appendRow(out, std::vector<std::string_view>(owned.begin(), owned.end()));
}

/// A sample's label, or the classes of its objects, as a name, an index or one-hot columns.
class LabelCells {
public:
    explicit LabelCells(const ExportJob& job)
        : m_job(job), m_names(job.labelNames()), m_isLabel(!m_names.isEmpty())
    {
        if (!m_isLabel)
            m_names = job.subset.classNames();
        for (const QString& name : std::as_const(m_names))
            m_placeOf.insert(name, m_placeOf.value(name, m_placeOf.size()));
    }

    QStringList header() const
    {
        if (m_job.options.labelColumns != LabelColumns::OneHot)
            return m_names.isEmpty() ? QStringList() : QStringList{m_isLabel ? u"label"_s : u"classes"_s};
        QStringList columns;
        for (const QString& name : m_names)
            columns.append((m_isLabel ? u"label_"_s : u"class_"_s) + name);
        return columns;
    }

    QStringList of(Row sample) const
    {
        std::set<qsizetype> places;
        if (const QString label = m_job.labelOf(sample); !label.isEmpty())
            places.insert(m_placeOf[label]);
        for (const Row object : m_isLabel ? RowRange() : m_job.dataset.objects.ofSample[sample]) {
            if (m_job.subset.has(object, Subset::Kept))
                places.insert(m_job.subset.classOf[m_job.dataset.objects.category[object]]);
        }
        QStringList cells;
        if (m_job.options.labelColumns == LabelColumns::OneHot) {
            for (qsizetype place = 0; place < m_names.size(); ++place)
                cells.append(m_isLabel && places.empty() ? QString() : QString::number(places.count(place)));
            return cells;
        }
        for (const qsizetype place : places)
            cells.append(m_job.options.labelColumns == LabelColumns::Index
                             ? QString::number(place + m_job.dataset.firstClassNumber)
                             : m_names[place]);
        return m_names.isEmpty() ? QStringList() : QStringList{cells.join(u';')};
    }

private:
    const ExportJob& m_job;
    QStringList m_names;
    bool m_isLabel;
    QHash<QString, qsizetype> m_placeOf;
};

QString placeImageOf(ExportJob& job, const ExportItem& item)
{
    return job.dataset.expectsImages ? job.placeImage(item, u"images"_s, ExportJob::KeepsFolders)
                                     : job.dataset.samples.name.text(item.sample);
}

Result<> writeNewTable(ExportJob& job)
{
    using enum ExportJob::Holds;
    const Dataset& dataset = job.dataset;
    if (Result<> begun =
            job.beginConversion(SampleAttributes | Captions | OverlappingSplits, ExportJob::Frame::AsRead);
        !begun)
        return begun;
    const LabelCells labels(job);
    // The header and the cell of each plain column.
    std::vector<std::pair<QString, std::function<QString(const ExportItem&)>>> columns;
    const auto addColumn = [&](bool isWanted, QString name, auto cell) {
        while (std::ranges::count(columns, name, &decltype(columns)::value_type::first) > 0
               || labels.header().contains(name))
            name.prepend("attribute."_L1);
        if (isWanted)
            columns.emplace_back(name, cell);
    };
    const bool hasIds = std::ranges::any_of(dataset.samples.id, [](SourceId id) { return id != noId; });
    const bool hasSizes =
        !job.options.transform.isActive()
        && std::ranges::any_of(job.subset.items, [](const ExportItem& item) { return !item.size.isEmpty(); });
    const auto length = [](int pixels) { return pixels > 0 ? QString::number(pixels) : QString(); };
    addColumn(dataset.expectsImages || !hasIds, u"name"_s,
              [&](const ExportItem& item) { return placeImageOf(job, item); });
    addColumn(hasIds && !dataset.expectsImages, u"id"_s,
              [&](const ExportItem& item) { return dataset.idTexts->text(dataset.samples.id[item.sample]); });
    addColumn(hasIds && dataset.expectsImages, u"image_id"_s,
              [&](const ExportItem& item) { return dataset.idTexts->text(dataset.samples.id[item.sample]); });
    addColumn(!job.subset.splits.isEmpty(), u"split"_s,
              [&](const ExportItem& item) { return namesIn(job.subset.splits, item.splits).join(u';'); });
    addColumn(hasSizes, u"width"_s, [&](const ExportItem& item) { return length(item.size.width()); });
    addColumn(hasSizes, u"height"_s, [&](const ExportItem& item) { return length(item.size.height()); });
    const auto labelsGoAt = qsizetype(columns.size());
    addColumn(dataset.samples.captions.size() > 0, u"captions"_s, [&](const ExportItem& item) {
        return dataset.captionsOf(item.sample).join(u" | ").simplified();
    });
    for (const Attribute& attribute : dataset.samples.attributes) {
        addColumn(&attribute != dataset.labels() || !job.options.labelField.isEmpty(), attribute.name,
                  [&](const ExportItem& item) {
                      const QVariant value = attribute.value(item.sample);
                      return value.typeId() == QMetaType::Bool ? QString::number(value.toInt())
                                                               : displayText(value);
                  });
    }

    Output::Stream stream(job.output, u"samples.csv"_s);
    const auto writeRow = [&](const ExportItem* item) {
        QStringList cells;
        for (const auto& [name, cell] : columns)
            cells.append(item ? cell(*item) : name);
        QByteArray row;
        appendTexts(row, cells.first(labelsGoAt) + (item ? labels.of(item->sample) : labels.header())
                             + cells.mid(labelsGoAt));
        stream.append(row);
    };
    writeRow(nullptr);
    for (const ExportItem& item : job.subset.items)
        writeRow(&item);
    std::ranges::fill(job.subset.objects, 0);
    return stream.close();
}

/// The selected rows with every cell as it was spelled.
Result<> copyRows(ExportJob& job, const Table& table)
{
    const auto& roles = static_cast<const CsvRecords&>(*job.dataset.records);
    const qsizetype splitColumn = roles.splitColumn >= 0 ? roles.splitColumn : table.header.size();
    QByteArray text;
    appendTexts(text, job.subset.hasNewSplit && roles.splitColumn < 0 ? table.header + QStringList{u"split"_s}
                                                                      : table.header);
    Output::Stream stream(job.output, path::stem(table.text.path).toString() + ".csv"_L1);
    Row sample = 0;
    for (const std::string_view piece : table.pieces) {
        forEachRow(piece, table.separator, [&](Cells source) {
            const ExportItem* item =
                sample < job.dataset.samples.size() ? job.subset.item(sample++) : nullptr;
            if (!item)
                return;
            std::vector<std::string> cells(source.begin(), source.end());
            cells.resize(std::max<size_t>(cells.size(), job.subset.hasNewSplit
                                                            ? std::max(splitColumn + 1, table.header.size())
                                                            : table.header.size()));
            for (std::string& cell : cells) {
                if (table.separator != ',' && parseNumber(cell, true))
                    std::ranges::replace(cell, ',', '.');
            }
            if (const QString name = placeImageOf(job, *item);
                roles.nameColumn >= 0 && name != job.dataset.samples.name.text(item->sample))
                cells[roles.nameColumn] = name.toStdString();
            if (roles.labelColumn >= 0 && !job.options.renamedClasses.isEmpty())
                cells[roles.labelColumn] = job.labelOf(item->sample).toStdString();
            if (job.subset.hasNewSplit)
                cells[splitColumn] = item->mainSplit.toStdString();
            appendRow(text, std::vector<std::string_view>(cells.begin(), cells.end()));
        });
        stream.append(std::exchange(text, {}));
    }
    return stream.close();
}

} // namespace

Result<> write(ExportJob& job)
{
    if (!job.isSameFormat() || job.options.labelColumns != LabelColumns::Name
        || !job.options.labelField.isEmpty())
        return writeNewTable(job);
    return Table::read(*job.dataset.source, job.dataset.files.front().path).and_then([&](const Table& table) {
        return copyRows(job, table);
    });
}

} // namespace proofsheet::csv

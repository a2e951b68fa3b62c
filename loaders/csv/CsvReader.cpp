#include "loaders/csv/Csv.h"

#include "loaders/common/DatasetBuilder.h"
#include "loaders/common/Tokens.h"
#include "loaders/csv/CsvColumns.h"
#include "model/base/TextError.h"
#include "model/files/Path.h"

#include <unordered_map>

namespace proofsheet::csv {
namespace {

/// More whole-number labels than this are a quantity, not classes.
constexpr size_t mostNumberedClasses = 1000;

/// The column with the first of the names that the header has, in any letter case; else -1.
qsizetype columnNamed(const QStringList& header, std::initializer_list<QStringView> names)
{
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        for (const QStringView name : names) {
            const auto found = std::ranges::find_if(
                header, [&](const QString& column) { return column.compare(name, sensitivity) == 0; });
            if (found != header.end())
                return found - header.begin();
        }
    }
    return -1;
}

/// pandas writes whole numbers as 7.0 once their column has had a gap.
std::string_view withoutZeroDecimal(std::string_view id)
{
    return id.ends_with(".0") && id.find_first_not_of("0123456789") == id.size() - 2
               ? id.substr(0, id.size() - 2)
               : id;
}

qsizetype labelColumnIn(const QStringList& header)
{
    return columnNamed(header, {u"y", u"label", u"target"});
}

Result<qsizetype> chosenColumn(const Table& table, const QString& asked, qsizetype otherwise)
{
    const qsizetype place = asked.isEmpty() ? otherwise : columnNamed(table.header, {asked});
    if (place < 0 && !asked.isEmpty())
        return fail(phrase("there is no column \"%1\"; there are: %2", asked, listed(table.header, 12)),
                    table.text.path);
    return place;
}

class Reader {
public:
    Reader(const ReadContext& context, Table table)
        : m_context(context), m_builder(context), m_table(std::move(table))
    {}

    Result<Dataset> read()
    {
        if (Result<> chosen = chooseColumns(); !chosen)
            return fail(chosen.error());
        QList<qsizetype> verbatim{m_roles->idColumn, m_roles->nameColumn, m_roles->labelColumn,
                                  m_roles->splitColumn};
        verbatim.removeAll(-1);
        Result<Columns> columns = readColumns(m_table, verbatim, m_context.progress);
        if (!columns)
            return fail(columns.error());
        m_builder.addFile(m_table.text.path, m_table.text.stamp);
        addSamples(*columns);
        if (m_roles->labelColumn >= 0)
            addLabels(columns->verbatim[m_roles->labelColumn]);
        for (qsizetype place = 0; place < m_table.header.size(); ++place) {
            if (verbatim.contains(place))
                continue;
            reportTextAmongNumbers(columns->typed[place]);
            m_builder.dataset.samples.attributes.push_back(std::move(columns->typed[place]));
        }
        for (const auto& [row, cells] : columns->ragged) {
            m_builder.report("record-invalid",
                             phrase("row %1 has %2, but the header has %3", row + 1,
                                    counted(qint64(cells), "cell"), m_table.header.size()),
                             {}, row);
        }
        findImages();
        m_builder.dataset.records = m_roles;
        return m_builder.finish();
    }

private:
    Result<> chooseColumns()
    {
        QStringList& header = m_table.header;
        const qsizetype unnamedIndex = header.first().isEmpty() ? 0 : -1;
        const qsizetype namedId = columnNamed(header, {u"id", u"sid"});
        const Result<qsizetype> id =
            chosenColumn(m_table, m_context.options.idColumn, namedId >= 0 ? namedId : unnamedIndex);
        const Result<qsizetype> label =
            chosenColumn(m_table, m_context.options.labelColumn, labelColumnIn(header));
        if (!id || !label)
            return fail(id ? label.error() : id.error());
        m_roles->idColumn = *id;
        m_roles->labelColumn = *label;
        m_roles->splitColumn = columnNamed(header, {u"split"});
        m_roles->nameColumn = columnOfFileNames();
        for (qsizetype place = 0; place < header.size(); ++place) {
            if (header[place].isEmpty())
                header[place] = phrase("column_%1", place + 1);
            else if (place != *label && header[place].compare("label"_L1, Qt::CaseInsensitive) == 0)
                header[place].prepend("attribute."_L1);
        }
        return {};
    }

    qsizetype columnOfFileNames() const
    {
        std::optional<qsizetype> found;
        forEachRow(m_table.pieces.empty() ? "" : m_table.pieces.front().substr(0, 64 << 10),
                   m_table.separator, [&](Cells cells) {
                       const auto name = std::ranges::find_if(
                           cells, [](std::string_view cell) { return path::isImage(toText(cell)); });
                       found =
                           found.value_or(name != cells.end() && name - cells.begin() < m_table.header.size()
                                              ? name - cells.begin()
                                              : -1);
                   });
        return found.value_or(-1);
    }

    void addSamples(Columns& columns)
    {
        Dataset& dataset = m_builder.dataset;
        const auto cell = [&](qsizetype column) { return column < 0 ? nullptr : &columns.verbatim[column]; };
        const TextColumn* ids = cell(m_roles->idColumn);
        const TextColumn* names = m_roles->nameColumn >= 0 ? cell(m_roles->nameColumn) : ids;
        const TextColumn* splits = cell(m_roles->splitColumn);
        std::unordered_map<std::string_view, SplitSet> splitsOfCell;
        for (const Row row : rowsUpTo(columns.rows)) {
            const auto [set, isNew] = splitsOfCell.try_emplace(splits ? (*splits)[row] : "");
            for (const QString& label : isNew ? toText(set->first).split(u';') : QStringList())
                set->second |= m_builder.split(label);
            const std::string_view id = ids ? withoutZeroDecimal((*ids)[row]) : "";
            const std::string_view name = names == ids ? id : (*names)[row];
            dataset.samples.append({name.empty() ? std::to_string(row + 1) : tidyImageName(name),
                                    id.empty() ? noId : dataset.idTexts->idFor(id),
                                    {},
                                    set->second});
        }
        reportRepeatedIds();
        const std::vector<SourceId>& all = dataset.samples.id;
        if (all.size() > 2 && !isNumeric(all.back()) && std::all_of(all.begin(), all.end() - 1, isNumeric))
            m_builder.report(
                "record-unusual",
                phrase("the last row has the id \"%1\" among numbers; if it is a total, remove it",
                       dataset.idTexts->text(all.back())),
                {}, Row(all.size() - 1));
    }

    /// One stray cell turns a column of numbers into text, which the user should hear of.
    void reportTextAmongNumbers(const Attribute& column)
    {
        std::vector<bool> isNumber;
        for (const QString& text : column.dictionary)
            isNumber.push_back(numberIn(text.toStdString(), true).has_value());
        const auto numbers = std::ranges::count_if(
            column.codes, [&](qint32 code) { return code != missingCode && isNumber[code]; });
        const auto stray = std::ranges::find_if(
            column.codes, [&](qint32 code) { return code != missingCode && !isNumber[code]; });
        if (const auto row = Row(stray - column.codes.begin());
            stray != column.codes.end() && 4 * numbers > std::ssize(column.codes))
            m_builder.report("record-unusual",
                             phrase("the column %1 is read as text, since row %2 holds \"%3\" among numbers",
                                    column.name, row + 1, column.dictionary[*stray]),
                             {}, row);
    }

    void reportRepeatedIds()
    {
        const std::vector<SourceId>& ids = m_builder.dataset.samples.id;
        if (std::ranges::adjacent_find(ids, std::greater_equal()) == ids.end())
            return;
        std::vector<SourceId> sorted = ids;
        std::ranges::sort(sorted);
        std::vector<SourceId> repeats;
        for (auto id = sorted.begin(); (id = std::adjacent_find(id, sorted.end())) != sorted.end(); ++id)
            repeats.push_back(*id);
        Finding finding{"id-duplicate"};
        for (const Row row : rowsUpTo(ids.size())) {
            if (ids[row] != noId && std::ranges::binary_search(repeats, ids[row]))
                finding.moreSamples.push_back(row);
        }
        if (finding.moreSamples.empty())
            return;
        finding.sample = finding.moreSamples.front();
        finding.message = phrase("%1 share their id with another, such as the id %2",
                                 counted(qint64(finding.moreSamples.size()), "row"),
                                 m_builder.dataset.idTexts->text(ids[finding.sample]));
        m_builder.dataset.findings.push_back(std::move(finding));
    }

    /// The classes are the sorted distinct labels, as numbers when they all are.
    void addLabels(const TextColumn& cells)
    {
        const bool decimalComma = m_table.separator != ',';
        std::unordered_map<std::string_view, std::optional<double>> distinct;
        for (const Row row : rowsUpTo(cells.size())) {
            if (!isMissing(cells[row]) && !distinct.contains(cells[row]))
                distinct.emplace(cells[row], parseNumber(cells[row], decimalComma));
        }
        const bool areNumbers =
            std::ranges::all_of(distinct, [](const auto& entry) { return entry.second.has_value(); });
        const auto isWhole = [](const auto& entry) {
            return entry.second == std::trunc(entry.second.value_or(0));
        };
        if (areNumbers
            && (distinct.size() > mostNumberedClasses || !std::ranges::all_of(distinct, isWhole))) {
            Attribute& quantity = m_builder.dataset.samples.attributes.emplace_back(
                Attribute{u"label"_s, Attribute::Kind::Number});
            for (const Row row : rowsUpTo(cells.size()))
                quantity.numbers.push_back(parseNumber(cells[row], decimalComma).value_or(missingNumber));
            return;
        }
        std::map<std::pair<double, std::string_view>, std::vector<std::string_view>> spellingsOfClass;
        for (const auto& [text, number] : distinct)
            spellingsOfClass[{areNumbers ? number.value_or(0) : 0, areNumbers ? "" : text}].push_back(text);
        QStringList names;
        std::unordered_map<std::string_view, qint32> codeOf;
        for (const auto& [key, spellings] : spellingsOfClass) {
            for (const std::string_view spelling : spellings)
                codeOf[spelling] = qint32(names.size());
            names.append(areNumbers ? exactText(key.first) : toText(key.second));
        }
        std::vector<qint32> codes;
        for (const Row row : rowsUpTo(cells.size()))
            codes.push_back(codeOf.try_emplace(cells[row], missingCode).first->second);
        m_builder.setLabels(names, std::move(codes));
    }

    void findImages()
    {
        Dataset& dataset = m_builder.dataset;
        const QString folder = path::parent(m_table.text.path);
        const Survey::Folder beside = m_context.survey.listing(folder);
        const bool hasNames = m_roles->nameColumn >= 0;
        const bool mayHaveImages =
            hasNames || !m_context.options.imageRoot.isEmpty()
            || (m_roles->idColumn >= 0 && (!beside.images.isEmpty() || !beside.subfolders.isEmpty()));
        ImageFolder images;
        if (mayHaveImages)
            images = findImageFolder(m_context, {folder,
                                                 standardSplit(path::stem(m_table.text.path)),
                                                 {},
                                                 dataset.samples.name,
                                                 rowsUpTo(dataset.samples.size())});
        // Ids such as 1, 2, 3 say little, so images that are not beside the table do not count.
        if (!hasNames && m_context.options.imageRoot.isEmpty() && !path::isInside(images.path, folder))
            images = {};
        dataset.expectsImages = hasNames || !images.path.isEmpty();
        m_builder.addImageFolder(images);
    }

    const ReadContext& m_context;
    DatasetBuilder m_builder;
    Table m_table;
    std::shared_ptr<CsvRecords> m_roles = std::make_shared<CsvRecords>();
};

} // namespace

Detection detect(const Survey& survey)
{
    constexpr size_t mostTables = 50;
    Detection detection;
    for (const Survey::Folder& folder : survey.folders) {
        for (const QString& file : folder.filesOfType(u"csv") + folder.filesOfType(u"tsv")) {
            if (detection.readings.size() == mostTables)
                break;
            const QStringList header =
                findHeader(peekText(*survey.source, file, 16 << 10).toStdString()).second;
            detection.readings.push_back(
                {folder.path, {file}, labelColumnIn(header) >= 0 ? Reading::Labels : Reading::PlainTable});
        }
    }
    return detection;
}

Result<Dataset> read(const ReadContext& context)
{
    return Table::read(context.source(), context.reading.paths.first()).and_then([&](Table table) {
        return Reader(context, std::move(table)).read();
    });
}

} // namespace proofsheet::csv

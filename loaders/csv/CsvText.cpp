#include "loaders/csv/CsvText.h"

#include "loaders/common/Tokens.h"

#include <csv.h>

namespace proofsheet::csv {
namespace {

constexpr size_t linesToInspect = 24;
constexpr size_t pieceBytes = 1 << 20;

/// Gathers what libcsv hands over a cell at a time.
struct RowCollector {
    const std::function<void(Cells)>& visit;
    std::string bytes;
    std::vector<size_t> ends;
    std::vector<std::string_view> cells;

    static void addCell(void* text, size_t length, void* self)
    {
        auto& collector = *static_cast<RowCollector*>(self);
        if (length > 0)
            collector.bytes.append(static_cast<const char*>(text), length);
        collector.ends.push_back(collector.bytes.size());
    }

    static void endRow(int, void* self)
    {
        auto& collector = *static_cast<RowCollector*>(self);
        collector.cells.clear();
        for (size_t start = 0; const size_t end : collector.ends) {
            collector.cells.emplace_back(collector.bytes.data() + start, end - start);
            start = end;
        }
        if (!collector.bytes.empty())
            collector.visit(collector.cells);
        collector.bytes.clear();
        collector.ends.clear();
    }
};

/// The end of the first line from `from` on that does not end inside quotes.
size_t endOfRow(std::string_view text, size_t from)
{
    size_t end = std::min(text.find_first_of("\r\n", from), text.size());
    // Most tables have no quotes, and searching is several times faster than counting.
    const size_t firstQuote = std::min(text.substr(0, end).find('"'), end);
    for (size_t quotes = std::count(text.begin() + firstQuote, text.begin() + end, '"');
         quotes % 2 == 1 && end < text.size();) {
        const size_t next = std::min(text.find_first_of("\r\n", end + 1), text.size());
        quotes += std::count(text.begin() + end, text.begin() + next, '"');
        end = next;
    }
    return std::min(end + 1, text.size());
}

struct TopRow {
    QStringList cells;
    size_t end = 0;

    qsizetype filled() const { return cells.size() - cells.count(QString()); }
};

std::vector<TopRow> topRows(std::string_view text, char separator)
{
    std::vector<TopRow> rows;
    for (size_t at = 0; at < text.size() && rows.size() < linesToInspect && at < pieceBytes;) {
        const std::string_view line = text.substr(at, endOfRow(text.substr(at, pieceBytes), 0));
        at += line.size();
        forEachRow(line, separator, [&](Cells cells) {
            rows.push_back({{}, at});
            for (const std::string_view cell : cells)
                rows.back().cells.append(toText(cell));
        });
    }
    return rows;
}

} // namespace

bool forEachRow(std::string_view text, char separator, const std::function<void(Cells)>& visit)
{
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT_FINI);
    csv_set_delim(&parser, uchar(separator));
    if (separator == '\t')
        csv_set_space_func(&parser, [](unsigned char letter) { return int(letter == ' '); });
    RowCollector collector{visit};
    csv_parse(&parser, text.data(), text.size(), RowCollector::addCell, RowCollector::endRow, &collector);
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    const bool isWhole = csv_fini(&parser, RowCollector::addCell, RowCollector::endRow, &collector) == 0;
    csv_free(&parser);
    return isWhole;
}

std::pair<char, QStringList> findHeader(std::string_view text, size_t* end)
{
    // The separator is the one that gives the most rows the same number of cells, and then the most cells.
    std::tuple<qsizetype, qsizetype> bestScore;
    char separator = ',';
    TopRow header;
    for (const char candidate : {',', ';', '\t', '|'}) {
        const std::vector<TopRow> rows = topRows(text, candidate);
        for (auto row = rows.begin(); row != rows.end(); ++row) {
            const qsizetype width = row->cells.size();
            const std::tuple score(
                qsizetype(std::count_if(row, rows.end(),
                                        [&](const TopRow& other) { return other.cells.size() == width; })),
                width);
            const bool isTitle = row->filled() < width - 1
                                 || (row->filled() == 1 && width > 1 && !row->cells.first().isEmpty());
            if (width > 1 && !isTitle && score > bestScore && !row->cells.first().startsWith("sep="_L1)) {
                bestScore = score;
                separator = candidate;
                header = *row;
            }
        }
    }
    if (end)
        *end = header.end;
    return {separator, header.cells};
}

Result<Table> Table::read(const Source& source, const QString& path)
{
    Result<TextFile> text = readText(source, path);
    if (!text)
        return fail(text.error());
    Table table{std::move(*text)};
    size_t headerEnd = 0;
    std::tie(table.separator, table.header) = findHeader(table.text.view(), &headerEnd);
    if (table.header.isEmpty())
        return fail(u"no header with at least two columns was found near the top"_s, path);
    if (parseNumber(table.header.first().toStdString(), true) && table.header.first() != "0"_L1) {
        return fail(
            phrase(
                "line %1: the table has no header; its first row holds values, where column names are needed",
                table.text.lineOf(table.text.utf8.constData() + headerEnd - 1)),
            path);
    }
    for (std::string_view rest = table.text.view().substr(headerEnd); !rest.empty();
         rest.remove_prefix(table.pieces.back().size()))
        table.pieces.push_back(rest.substr(0, endOfRow(rest, pieceBytes)));
    return table;
}

void appendRow(QByteArray& out, Cells cells)
{
    for (const std::string_view& cell : cells) {
        if (&cell != cells.data())
            out += ',';
        const bool isFormula = !cell.empty()
                               && std::string_view("=+-@\t\r").find(cell.front()) != std::string_view::npos
                               && !parseNumber(cell, true);
        const bool needsQuotes =
            cell.find_first_of(",;\"\r\n\t") != std::string_view::npos || trimmed(cell) != cell;
        QByteArray text(cell.data(), qsizetype(cell.size()));
        if (isFormula)
            text.prepend('\'');
        out += needsQuotes ? '"' + text.replace('"', "\"\"") + '"' : text;
    }
    out += '\n';
}

} // namespace proofsheet::csv

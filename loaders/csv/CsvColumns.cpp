#include "loaders/csv/CsvColumns.h"

#include "loaders/common/Tokens.h"
#include "model/base/Parallel.h"

namespace proofsheet::csv {
namespace {

struct PieceColumn {
    std::vector<double> numbers;
    TextColumn texts;
    bool metText = false;
};

struct Piece {
    Row rows = 0;
    std::vector<PieceColumn> columns;
    std::vector<std::pair<Row, size_t>> ragged;
};

Result<Piece> parsePiece(const Table& table, std::string_view text, const std::vector<bool>& isText)
{
    Piece piece{.columns = std::vector<PieceColumn>(isText.size())};
    const size_t lines = estimateLines(text);
    for (size_t column = 0; column < isText.size(); ++column)
        piece.columns[column].numbers.reserve(isText[column] ? 0 : lines);
    // Between commas, "1,500" in quotes is as likely to be fifteen hundred, so there it stays text.
    const bool decimalComma = table.separator != ',';
    const bool isWhole = forEachRow(text, table.separator, [&](Cells cells) {
        if (cells.size() < isText.size()
            || !std::ranges::all_of(cells.subspan(isText.size()), &std::string_view::empty))
            piece.ragged.emplace_back(piece.rows, cells.size());
        for (size_t place = 0; place < isText.size(); ++place) {
            PieceColumn& column = piece.columns[place];
            const std::string_view cell = place < cells.size() ? cells[place] : std::string_view();
            if (isText[place]) {
                column.texts.append(cell);
                continue;
            }
            if (const std::optional<double> plain = parseNumber(cell)) {
                column.numbers.push_back(*plain);
                continue;
            }
            const std::optional<double> number = numberIn(cell, decimalComma);
            column.metText = column.metText || (!number && !isMissing(cell));
            column.numbers.push_back(number.value_or(missingNumber));
        }
        ++piece.rows;
    });
    if (!isWhole)
        return fail(phrase("a quote after line %1 is never closed; the file may be cut off",
                           table.text.lineOf(text.data())),
                    table.text.path);
    return piece;
}

Attribute numberColumn(std::vector<Piece>& pieces, size_t place, Row rows)
{
    Attribute attribute{.kind = Attribute::Kind::Number};
    attribute.numbers.reserve(rows);
    for (Piece& piece : pieces) {
        const std::vector<double> part = std::move(piece.columns[place].numbers);
        attribute.numbers.insert(attribute.numbers.end(), part.begin(), part.end());
    }
    if (!std::ranges::all_of(attribute.numbers,
                             [](double number) { return number == 0 || number == 1 || std::isnan(number); }))
        return attribute;
    Attribute flags;
    for (const double number : attribute.numbers)
        flags.flags.push_back(std::isnan(number) ? Truth::Unknown : truthOf(number == 1));
    return flags;
}

Attribute textColumn(const std::vector<Piece>& pieces, size_t place)
{
    Attribute attribute{.kind = Attribute::Kind::Text};
    Dictionary dictionary;
    for (const Piece& piece : pieces) {
        for (const Row row : rowsUpTo(piece.rows)) {
            const std::string_view cell = piece.columns[place].texts[row];
            attribute.codes.push_back(cell.empty() ? missingCode : qint32(dictionary.codeOf(cell)));
        }
    }
    std::vector<Truth> meanings;
    for (const Row code : rowsUpTo(dictionary.size())) {
        const std::optional<bool> flag = parseFlag(dictionary[code]);
        if (!flag) {
            attribute.dictionary = dictionary.texts();
            return attribute;
        }
        meanings.push_back(truthOf(*flag));
    }
    Attribute flags;
    for (const qint32 code : attribute.codes)
        flags.flags.push_back(code == missingCode ? Truth::Unknown : meanings[code]);
    return flags;
}

} // namespace

std::optional<double> numberIn(std::string_view cell, bool decimalComma)
{
    const std::optional<double> number =
        parseNumber(cell, decimalComma || cell.starts_with("0,") || cell.starts_with("-0,"));
    if (number || cell.empty() || uchar(cell.front()) < 0x80)
        return number;
    // A typographic minus, or full-width digits.
    return parseNumber(
        toText(cell).normalized(QString::NormalizationForm_KC).replace(u'−', u'-').toStdString(),
        decimalComma);
}

bool isMissing(std::string_view cell)
{
    static constexpr std::array<std::string_view, 11> spellings{
        "", "na", "n/a", "nan", "null", "?", "#n/a", "#div/0!", "#value!", "#ref!", "#num!"};
    return std::ranges::any_of(spellings,
                               [&](std::string_view spelling) { return equalsIgnoringCase(cell, spelling); });
}

Result<Columns> readColumns(const Table& table, const QList<qsizetype>& verbatim, Progress& progress)
{
    std::vector<bool> isText(table.header.size());
    for (const qsizetype place : verbatim)
        isText[place] = true;
    // Columns are read as numbers until one proves otherwise. The first piece nearly always settles that.
    std::vector<Piece> pieces;
    for (size_t count = std::min<size_t>(1, table.pieces.size()); pieces.size() < table.pieces.size();
         count = table.pieces.size()) {
        pieces.assign(count, {});
        const Result<> parsed = parallelSteps(count, progress, u"Reading the table"_s, [&](size_t i) {
            return parsePiece(table, table.pieces[i], isText).map([&](Piece piece) {
                pieces[i] = std::move(piece);
            });
        });
        if (!parsed)
            return fail(parsed.error());
        const std::vector<bool> before = isText;
        for (size_t place = 0; place < isText.size(); ++place)
            isText[place] = isText[place] || std::ranges::any_of(pieces, [&](const Piece& piece) {
                                return piece.columns[place].metText;
                            });
        if (isText != before)
            pieces.clear();
    }

    Columns columns{.typed = std::vector<Attribute>(isText.size())};
    for (const Piece& piece : pieces) {
        for (const auto& [row, cells] : piece.ragged)
            columns.ragged.emplace_back(columns.rows + row, cells);
        columns.rows += piece.rows;
    }
    for (const qsizetype place : verbatim)
        columns.verbatim[place] = {};
    parallelFor(isText.size(), [&](size_t place) {
        const auto asItIs = columns.verbatim.find(qsizetype(place));
        if (asItIs == columns.verbatim.end()) {
            columns.typed[place] =
                isText[place] ? textColumn(pieces, place) : numberColumn(pieces, place, columns.rows);
            columns.typed[place].name = table.header[qsizetype(place)];
            return;
        }
        for (const Piece& piece : pieces) {
            for (const Row row : rowsUpTo(piece.rows))
                asItIs->second.append(piece.columns[place].texts[row]);
        }
    });
    return columns;
}

} // namespace proofsheet::csv

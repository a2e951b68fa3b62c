#include "loaders/celeba/CelebaList.h"

#include "loaders/common/Tokens.h"
#include "model/dataset/Attribute.h"
#include "model/dataset/Splits.h"
#include "model/files/Path.h"

namespace proofsheet::celeba {
namespace {

constexpr size_t mostLinesAboveRows = 20;

std::optional<double> unusualCell(std::string_view cell)
{
    if (cell.empty())
        return missingNumber;
    if (const std::optional<double> number = parseNumber(cell, true))
        return number;
    if (const std::optional<bool> flag = parseFlag(cell))
        return *flag ? 1 : 0;
    const qsizetype split = QStringList{u"train"_s, u"val"_s, u"test"_s}.indexOf(standardSplit(toText(cell)));
    return split < 0 ? std::nullopt : std::optional(double(split));
}

/// The official attribute file gives each value three characters, so none has to wait for the one before.
bool readAlignedSigns(std::string_view rest, std::span<double> values)
{
    if (rest.size() != 3 * values.size())
        return false;
    bool isAligned = true;
    const char* cell = rest.data();
    for (double& value : values) {
        const int isNegative = int(cell[1] == '-');
        isAligned &= int(cell[0] == ' ') + (isNegative + int(cell[1] == ' ')) + int(cell[2] == '1') == 3;
        value = 1 - 2 * isNegative;
        cell += 3;
    }
    return isAligned;
}

/// The official files hold nothing but small whole numbers. Gives how many were read, or -1.
qsizetype readWholeNumbers(std::string_view rest, char separator, std::span<double> values)
{
    size_t count = 0;
    for (const char* at = rest.begin(); at != rest.end(); ++count) {
        // Padding and the sign are random, so they are counted rather than branched on.
        at += int(separator == ' ' && *at == ' ');
        while (separator == ' ' && at != rest.end() && *at == ' ')
            ++at;
        const bool negative = at != rest.end() && *at == '-';
        at += int(negative);
        const char* digits = at;
        unsigned number = 0;
        for (; at != rest.end() && unsigned(*at - '0') < 10; ++at)
            number = number * 10 + unsigned(*at - '0');
        if (at == digits || at - digits > 9 || count == values.size()
            || (at != rest.end() && *at++ != separator))
            return -1;
        values[count] = double(int(number) * (1 - 2 * int(negative)));
    }
    return qsizetype(count);
}

} // namespace

std::optional<ListKind> kindOf(const QString& file)
{
    if (!path::hasExtension(file, u"txt") && !path::hasExtension(file, u"csv"))
        return std::nullopt;
    static const std::array<std::pair<QStringView, ListKind>, 7> starts{{
        {u"list_eval_partition", ListKind::Partition},
        {u"identity_celeba", ListKind::Identity},
        {u"list_attr_celeba", ListKind::Attributes},
        {u"celebamask-hq-attribute", ListKind::Attributes},
        {u"list_bbox_celeba", ListKind::Boxes},
        {u"list_landmarks_align", ListKind::AlignedLandmarks},
        {u"list_landmarks_celeba", ListKind::WildLandmarks},
    }};
    for (const auto& [start, kind] : starts) {
        if (path::fileName(file).startsWith(start, Qt::CaseInsensitive))
            return kind;
    }
    return std::nullopt;
}

const QStringList& officialColumns(ListKind kind)
{
    static const QStringList landmarks =
        u"lefteye_x lefteye_y righteye_x righteye_y nose_x nose_y leftmouth_x leftmouth_y "
        "rightmouth_x rightmouth_y"_s.split(u' ');
    static const std::array<QStringList, 6> columns{
        QStringList{u"partition"_s},
        QStringList{u"identity"_s},
        u"5_o_Clock_Shadow Arched_Eyebrows Attractive Bags_Under_Eyes Bald Bangs Big_Lips Big_Nose "
        u"Black_Hair "
        "Blond_Hair Blurry Brown_Hair Bushy_Eyebrows Chubby Double_Chin Eyeglasses Goatee Gray_Hair "
        "Heavy_Makeup "
        "High_Cheekbones Male Mouth_Slightly_Open Mustache Narrow_Eyes No_Beard Oval_Face Pale_Skin "
        "Pointy_Nose "
        "Receding_Hairline Rosy_Cheeks Sideburns Smiling Straight_Hair Wavy_Hair Wearing_Earrings "
        "Wearing_Hat "
        "Wearing_Lipstick Wearing_Necklace Wearing_Necktie Young"_s.split(u' '),
        u"x_1 y_1 width height"_s.split(u' '),
        landmarks,
        landmarks,
    };
    return columns[size_t(kind)];
}

Result<List> List::read(const Source& source, const QString& path, ListKind kind)
{
    Result<TextFile> text = readText(source, path);
    if (!text)
        return fail(text.error());
    List list;
    list.kind = kind;
    list.text = std::move(*text);
    list.rows = splitLines(list.text.view());
    // A spreadsheet saves an empty row as its separators.
    std::erase_if(list.rows, [](std::string_view line) {
        return line.find_first_not_of(",; \t\"") == std::string_view::npos;
    });
    const std::span top = std::span(list.rows).first(std::min(list.rows.size(), mostLinesAboveRows));
    const auto firstRow =
        std::ranges::find_if(top, [&](std::string_view line) { return list.adoptLayoutOf(line); });
    if (firstRow == top.end() && list.rows.size() > 2)
        return fail(u"no row with an image's name and its numbers was found near the top"_s, path);
    const std::vector<std::string_view> linesAbove(top.begin(), firstRow);
    list.rows.erase(list.rows.begin(), list.rows.begin() + qsizetype(linesAbove.size()));
    return list.nameColumns(linesAbove).map([&] { return std::move(list); });
}

bool List::adoptLayoutOf(std::string_view line)
{
    m_separator = line.find(';') != std::string_view::npos   ? ';'
                  : line.find(',') != std::string_view::npos ? ','
                                                             : ' ';
    const std::vector<std::string_view> cells = cellsOf(line);
    m_nameCell = cells.size() > 2 && path::isImage(toText(cells[1])) ? 1 : 0;
    if (cells.size() < 2 || cells[1].empty())
        return false;
    const std::string_view name = cells[m_nameCell];
    const auto isValue = [](std::string_view cell) { return unusualCell(cell).has_value(); };
    return path::isImage(toText(name))
           || (parseNumber(name) && std::all_of(cells.begin() + 1, cells.end(), isValue));
}

Result<> List::nameColumns(std::span<const std::string_view> linesAbove)
{
    const QStringList& official = officialColumns(kind);
    QStringList named;
    for (const std::string_view line : linesAbove) {
        const std::string_view word = line.substr(0, line.find_last_not_of(",;") + 1);
        if (parseNumber(word)) {
            countLine = word;
            continue;
        }
        named.clear();
        for (const std::string_view cell : cellsOf(line)) {
            if (!cell.empty())
                named.append(toText(cell));
        }
    }
    // The header may or may not name the column of file names.
    const QString first = named.value(0).toLower();
    if (!named.isEmpty() && !official.contains(first, Qt::CaseInsensitive)) {
        std::vector<double> values(named.size());
        if (rows.empty() || !valuesIn(0, values) || first == "image_id"_L1)
            named.removeFirst();
    }
    const auto isOfficial = [&](const QString& name) { return official.contains(name, Qt::CaseInsensitive); };
    const bool isReordered = named.size() == official.size() && std::ranges::all_of(named, isOfficial);
    columns = isReordered || (kind == ListKind::Attributes && !named.isEmpty()) ? named : official;

    std::vector<double> values(columns.size());
    for (const Row row : rowsUpTo(std::min(rows.size(), mostLinesAboveRows))) {
        if (valuesIn(row, values))
            return {};
    }
    if (rows.empty())
        return {};
    return fail(phrase("line %1: the rows should have an image's name and %2",
                       text.lineOf(rows.front().data()), counted(columns.size(), "number")),
                text.path);
}

std::optional<std::string_view> List::takeCell(std::string_view& rest) const
{
    if (!rest.data())
        return std::nullopt;
    std::string_view cell;
    if (m_separator == ' ') {
        cell = takeWord(rest);
        if (cell.empty())
            return std::nullopt;
    } else {
        const size_t end = rest.find(m_separator);
        cell = trimmed(rest.substr(0, end));
        rest = end == std::string_view::npos ? std::string_view() : rest.substr(end + 1);
    }
    return cell.size() >= 2 && cell.front() == '"' && cell.back() == '"' ? cell.substr(1, cell.size() - 2)
                                                                         : cell;
}

std::vector<std::string_view> List::cellsOf(std::string_view line) const
{
    std::vector<std::string_view> cells;
    while (const auto cell = takeCell(line))
        cells.push_back(*cell);
    return cells;
}

std::string_view List::nameIn(Row row) const
{
    std::string_view rest = rows[row];
    if (m_nameCell > 0)
        takeCell(rest);
    return takeCell(rest).value_or("");
}

bool List::valuesIn(Row row, std::span<double> values) const
{
    std::string_view rest = rows[row];
    for (size_t cell = 0; cell <= m_nameCell; ++cell)
        takeCell(rest);
    if ((m_separator == ' ' && readAlignedSigns(rest, values))
        || readWholeNumbers(rest, m_separator, values) == qsizetype(values.size()))
        return true;
    for (double& value : values) {
        const std::optional<std::string_view> cell = takeCell(rest);
        const std::optional<double> number = cell ? unusualCell(*cell) : std::nullopt;
        if (!number)
            return false;
        value = *number;
    }
    return rest.find_first_not_of(",; \t") == std::string_view::npos;
}

std::string_view List::header() const
{
    const std::string_view whole = text.view();
    const char* begin = countLine.empty() ? whole.begin() : countLine.end();
    return {begin, rows.empty() ? whole.end() : rows.front().begin()};
}

} // namespace proofsheet::celeba

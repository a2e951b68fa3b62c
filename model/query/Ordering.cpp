#include "model/query/Ordering.h"

#include "model/base/Parallel.h"

#include <array>
#include <bit>

namespace proofsheet {
namespace {

constexpr quint64 missingKey = std::numeric_limits<quint64>::max();

quint64 keyOf(double number, bool descending)
{
    if (std::isnan(number))
        return missingKey;
    const auto bits = std::bit_cast<quint64>((descending ? -number : number) + 0.0);
    return bits >> 63 ? ~bits : bits | (quint64(1) << 63);
}

/// The place of each of the field's values in the order of their names, or of the numbers they spell.
std::vector<double> ranksOf(const QStringList& values)
{
    std::vector<std::pair<double, QString>> keys;
    for (const QString& value : values) {
        bool isNumber = false;
        const double number = value.toDouble(&isNumber);
        keys.emplace_back(isNumber && !std::isnan(number) ? number : std::numeric_limits<double>::infinity(),
                          value.toCaseFolded());
    }
    std::vector<Row> order = allRows(keys.size());
    std::ranges::stable_sort(order, {}, [&](Row value) -> const auto& { return keys[value]; });
    std::vector<double> ranks(order.size());
    for (size_t rank = 0; rank < order.size(); ++rank)
        ranks[order[rank]] = double(rank);
    return ranks;
}

void fillNumberKeys(const Field& field, std::span<quint64> keys, bool descending)
{
    const std::vector<double> ranks = ranksOf(field.values);
    parallelRanges(keys.size(), 8192, [&](size_t begin, size_t end) {
        std::vector<double> numbers(end - begin);
        field.readNumbers(rowsBetween(begin, end), numbers.data());
        std::ranges::transform(numbers, keys.begin() + qsizetype(begin), [&](double number) {
            return keyOf(field.kind == Field::Choice && !std::isnan(number) ? ranks[size_t(number)] : number,
                         descending);
        });
    });
}

void fillTextKeys(const Field& field, std::span<quint64> keys, bool descending)
{
    std::string room;
    std::ranges::transform(textKeys(Row(keys.size()), [&](Row row) { return field.readText(row, room); }),
                           keys.begin(), [&](quint64 key) {
                               return key == 0 ? missingKey : descending ? ~key : key - 1;
                           });
}

/// By the first of the field's values that a row has; rows without any go last.
void fillSetKeys(const Field& field, std::span<quint64> keys, bool descending)
{
    std::ranges::fill(keys, missingKey);
    const qsizetype kinds = std::max<qsizetype>(field.values.size(), 1);
    for (qsizetype value = kinds - 1; value >= 0; --value) {
        std::vector marks(keys.size(), Truth::No);
        const std::string wanted = field.values.value(value).toStdString();
        field.markHolders([&](std::string_view text) { return wanted.empty() || text == wanted; }, marks);
        for (const Row row : rowsUpTo(keys.size()))
            keys[row] = marks[row] == Truth::Yes ? quint64(descending ? kinds - value : value) : keys[row];
    }
}

} // namespace

Scratch<quint64> sortKeys(const Field& field, Row rows, bool descending)
{
    Scratch<quint64> keys(rows);
    (field.kind == Field::Text  ? fillTextKeys
     : field.kind == Field::Set ? fillSetKeys
                                : fillNumberKeys)(field, keys, descending);
    return keys;
}

void sortRows(std::vector<Row>& rows, std::span<const quint64> keys, const Field& field, bool descending)
{
    sortByKey(rows, keys);
    if (field.kind != Field::Text)
        return;
    std::array<std::string, 2> rooms;
    forEachTie(rows, keys, [&](std::span<Row> tie) {
        std::ranges::stable_sort(tie, [&](Row a, Row b) {
            return field.readText(descending ? b : a, rooms[0])
                   < field.readText(descending ? a : b, rooms[1]);
        });
    });
}

} // namespace proofsheet

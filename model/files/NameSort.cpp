#include "model/files/NameSort.h"

#include "model/dataset/RowSort.h"

namespace proofsheet {

void sortNames(QStringList& names)
{
    std::vector<Row> order = allRows(names.size());
    const auto nameOf = [&](Row row) {
        return std::u16string_view(QStringView(names.at(row)).utf16(), names.at(row).size());
    };
    const std::vector<quint64> keys = textKeys(Row(order.size()), nameOf);
    sortByKey(order, keys);
    forEachTie(order, keys, [&](std::span<Row> tie) { std::ranges::sort(tie, {}, nameOf); });
    QStringList sorted;
    sorted.reserve(names.size());
    for (const Row row : order)
        sorted.append(std::move(names[row]));
    names = std::move(sorted);
}

} // namespace proofsheet

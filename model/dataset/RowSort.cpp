#include "model/dataset/RowSort.h"

#include "model/base/Parallel.h"

#include <bit>
#include <optional>

namespace proofsheet {
namespace {

constexpr int pileBits = 11;

struct KeyedRow {
    quint64 key;
    Row row;
};

/// Deals the items out by the highest bits in which their keys differ, and keeps their order within
/// a pile. Gives nothing, and leaves `to` alone, when all keys are the same.
template <class Item>
std::optional<Grouping> deal(std::span<Item> from, std::span<Item> to, const auto& keyOf)
{
    quint64 low = std::numeric_limits<quint64>::max();
    quint64 high = 0;
    for (const Item& item : from) {
        low = std::min(low, keyOf(item));
        high = std::max(high, keyOf(item));
    }
    if (low >= high)
        return std::nullopt;
    const int bits = std::min(pileBits, int(std::bit_width(from.size())) - 1);
    const int shift = std::max(0, int(std::bit_width(high - low)) - bits);
    return Grouping::dealOut(
        from.size(), ((high - low) >> shift) + 1,
        [&](Row item) { return (keyOf(from[item]) - low) >> shift; },
        [&](Row item, Row place) { to[place] = from[item]; });
}

/// Stable. A comparison sort takes four times as long.
void radixSort(std::span<KeyedRow> items, std::span<KeyedRow> room)
{
    if (items.size() <= 32) {
        for (auto item = items.begin(); item != items.end(); ++item)
            std::rotate(std::ranges::upper_bound(items.begin(), item, item->key, {}, &KeyedRow::key), item,
                        item + 1);
        return;
    }
    const std::optional<Grouping> piles = deal(items, room, [](const KeyedRow& item) { return item.key; });
    if (!piles)
        return;
    std::ranges::copy(room, items.begin());
    for (const Row index : rowsUpTo(piles->count())) {
        if (const RowRange pile = (*piles)[index]; pile.size() > 1)
            radixSort(items.subspan(pile.first, pile.size()), room.subspan(pile.first, pile.size()));
    }
}

/// Long lists are dealt out as bare rows until the piles fit the cache, and only then get their keys
/// beside them. That takes an eighth of the memory.
void sortInPiles(std::span<Row> rows, std::span<Row> room, std::span<const quint64> keys)
{
    constexpr size_t mostInCache = 1 << 15;
    if (rows.size() <= mostInCache) {
        thread_local std::vector<KeyedRow> memory;
        memory.resize(std::max(memory.size(), 2 * rows.size()));
        const std::span items = std::span(memory).first(rows.size());
        std::ranges::transform(rows, items.begin(), [&](Row row) { return KeyedRow{keys[row], row}; });
        radixSort(items, std::span(memory).subspan(rows.size(), rows.size()));
        std::ranges::transform(items, rows.begin(), &KeyedRow::row);
        return;
    }
    const std::optional<Grouping> piles = deal(rows, room, [&](Row row) { return keys[row]; });
    parallelFor(piles ? piles->count() : 0, [&](size_t index) {
        const RowRange pile = (*piles)[Row(index)];
        std::copy_n(room.begin() + pile.first, pile.size(), rows.begin() + pile.first);
        if (pile.size() > 1)
            sortInPiles(rows.subspan(pile.first, pile.size()), room.subspan(pile.first, pile.size()), keys);
    });
}

} // namespace

void sortByKey(std::span<Row> rows, std::span<const quint64> keys)
{
    std::vector<Row> room(rows.size());
    sortInPiles(rows, room, keys);
}

} // namespace proofsheet

#include "model/dataset/RowSort.h"

#include "model/base/Parallel.h"

#include <bit>

namespace proofsheet {
namespace {

struct KeyedRow {
    quint64 key;
    Row row;
};

/// Cuts a range of keys into piles of one width. Keys outside it go to the outermost piles.
class Piles {
public:
    /// Up to `2^bits` of them, for the keys that `keyOf` gives the items. One when those are all the same.
    Piles(const auto& items, const auto& keyOf, int bits)
    {
        for (const auto& item : items) {
            m_low = std::min(m_low, keyOf(item));
            m_high = std::max(m_high, keyOf(item));
        }
        m_shift = std::max(0, int(std::bit_width(m_high - m_low)) - bits);
    }

    size_t count() const { return of(m_high) + 1; }
    size_t of(quint64 key) const { return (std::clamp(key, m_low, m_high) - m_low) >> m_shift; }

private:
    quint64 m_low = std::numeric_limits<quint64>::max();
    quint64 m_high = 0;
    int m_shift = 0;
};

/// Stable, and quick when no item is far from its place.
void insertionSort(std::span<KeyedRow> items)
{
    for (size_t next = 1; next < items.size(); ++next) {
        const KeyedRow item = items[next];
        size_t place = next;
        for (; place > 0 && item.key < items[place - 1].key; --place)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

/// Stable. It deals the items into about as many piles as there are items, which leaves little to compare.
void radixSort(std::span<KeyedRow> items, std::span<KeyedRow> room)
{
    constexpr size_t mostToInsert = 24;
    if (items.size() <= mostToInsert)
        return insertionSort(items);
    const Piles piles(
        items, [](const KeyedRow& item) { return item.key; }, int(std::bit_width(items.size())));
    if (piles.count() == 1)
        return;
    const Grouping dealt = Grouping::dealOut(
        items.size(), piles.count(), [&](Row item) { return piles.of(items[item].key); },
        [&](Row item, Row place) { room[place] = items[item]; });
    std::ranges::copy(room, items.begin());
    for (const Row index : rowsUpTo(dealt.count())) {
        if (const RowRange pile = dealt[index]; pile.size() > mostToInsert)
            radixSort(items.subspan(pile.first, pile.size()), room.subspan(pile.first, pile.size()));
    }
    insertionSort(items);
}

/// Deals a share of the rows on each core, into `room`. The shares then lie in order within each pile.
Grouping dealOnAllCores(std::span<const Row> rows, std::span<Row> room, std::span<const quint64> keys,
                        const Piles& piles)
{
    const size_t shareSize = std::max<size_t>(rows.size() / 16 + 1, 1 << 16);
    std::vector cursors(rows.size() / shareSize + 1, std::vector<Row>(piles.count()));
    const auto forEachRow = [&](const auto& visit) {
        parallelRanges(rows.size(), shareSize, [&](size_t begin, size_t end) {
            const Piles own = piles;
            const std::span cursorOf(cursors[begin / shareSize]);
            for (const Row row : rows.subspan(begin, end - begin))
                visit(row, cursorOf[own.of(keys[row])]);
        });
    };
    forEachRow([](Row, Row& count) { ++count; });
    std::vector<Row> sizes(piles.count());
    for (Row start = 0; const Row pile : rowsUpTo(piles.count())) {
        for (std::vector<Row>& share : cursors)
            sizes[pile] += std::exchange(share[pile], start + sizes[pile]);
        start += sizes[pile];
    }
    forEachRow([&](Row row, Row& cursor) { room[cursor++] = row; });
    return Grouping(sizes);
}

/// Without the outliers, such as a zero among areas, that would leave most piles empty.
std::vector<quint64> typicalKeys(std::span<const Row> rows, std::span<const quint64> keys)
{
    constexpr size_t probes = 1024;
    constexpr qsizetype outliers = 8;
    std::vector<quint64> some(probes);
    for (size_t probe = 0; probe < probes; ++probe)
        some[probe] = keys[rows[probe * rows.size() / probes]];
    std::ranges::sort(some);
    return {some.begin() + outliers, some.end() - outliers};
}

/// Long lists are dealt out as bare rows until the piles fit the cache, and only then get their keys
/// beside them. That takes an eighth of the memory.
void sortInPiles(std::span<Row> rows, std::span<Row> room, std::span<const quint64> keys, bool isWhole)
{
    constexpr size_t mostInCache = 1 << 15;
    constexpr int pileBits = 11;
    const auto keyOf = [&](Row row) { return keys[row]; };
    if (rows.size() <= mostInCache) {
        thread_local std::vector<KeyedRow> memory;
        memory.resize(std::max(memory.size(), 2 * rows.size()));
        const std::span items = std::span(memory).first(rows.size());
        std::ranges::transform(rows, items.begin(), [&](Row row) { return KeyedRow{keyOf(row), row}; });
        radixSort(items, std::span(memory).subspan(rows.size(), rows.size()));
        std::ranges::transform(items, rows.begin(), &KeyedRow::row);
        return;
    }
    Piles piles =
        isWhole ? Piles(typicalKeys(rows, keys), std::identity(), pileBits) : Piles(rows, keyOf, pileBits);
    if (isWhole && piles.count() == 1)
        piles = Piles(rows, keyOf, pileBits);
    if (piles.count() == 1)
        return;
    const Grouping dealt = dealOnAllCores(rows, room, keys, piles);
    parallelFor(dealt.count(), [&](size_t index) {
        const RowRange pile = dealt[Row(index)];
        std::copy_n(room.begin() + pile.first, pile.size(), rows.begin() + pile.first);
        sortInPiles(rows.subspan(pile.first, pile.size()), room.subspan(pile.first, pile.size()), keys,
                    false);
    });
}

} // namespace

void sortByKey(std::span<Row> rows, std::span<const quint64> keys)
{
    Scratch<Row> room(std::ssize(rows));
    sortInPiles(rows, room, keys, true);
}

} // namespace proofsheet

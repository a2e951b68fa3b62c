#pragma once

#include <QtGlobal>

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

namespace proofsheet {

/// A place in a table, and the only identity that a sample or an object has.
using Row = quint32;
constexpr Row noRow = std::numeric_limits<Row>::max();

/// Consecutive rows, for a range-based for.
struct RowRange {
    struct Iterator {
        Row row;
        Row operator*() const { return row; }
        void operator++() { ++row; }
        bool operator==(const Iterator&) const = default;
    };

    Row first = 0;
    Row past = 0;

    Iterator begin() const { return {first}; }
    Iterator end() const { return {past}; }
    Row size() const { return past - first; }
    bool empty() const { return past == first; }
    bool contains(Row row) const { return row >= first && row < past; }
};

inline RowRange rowsBetween(size_t first, size_t past)
{
    return {Row(first), Row(past)};
}
inline RowRange rowsUpTo(size_t count)
{
    return rowsBetween(0, count);
}

inline std::vector<Row> allRows(size_t count)
{
    std::vector<Row> rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

/// The samples and objects that carry some mark, each in rising order.
struct MarkedRows {
    std::vector<Row> samples;
    std::vector<Row> objects;

    bool empty() const { return samples.empty() && objects.empty(); }
    bool operator==(const MarkedRows&) const = default;

    /// Restores the order, and drops repeats.
    void tidy()
    {
        for (std::vector<Row>* rows : {&samples, &objects}) {
            if (!std::ranges::is_sorted(*rows))
                std::ranges::sort(*rows);
            rows->erase(std::ranges::unique(*rows).begin(), rows->end());
        }
    }
};

/// Which consecutive rows of one table belong to each row of another.
class Grouping {
public:
    Grouping() = default;

    /// From the number of rows in each group.
    explicit Grouping(const std::vector<Row>& sizes) : m_starts(sizes.size() + 1)
    {
        std::partial_sum(sizes.begin(), sizes.end(), m_starts.begin() + 1);
    }

    /// From the owner of each row, in any order.
    static Grouping ofOwners(const std::vector<Row>& owners, size_t groups)
    {
        std::vector<Row> sizes(groups);
        for (const Row owner : owners)
            ++sizes[owner];
        return Grouping(sizes);
    }

    /// A stable counting sort: calls `put(item, place)` for each item, so that the groups lie in order.
    /// `forEachItem(visit)` calls `visit(item, group)` for each, and runs twice.
    static Grouping dealOut(size_t groups, const auto& forEachItem, const auto& put)
    {
        std::vector<Row> sizes(groups);
        forEachItem([&](auto, size_t group) { ++sizes[group]; });
        Grouping grouping(sizes);
        std::vector<Row> next = grouping.starts();
        forEachItem([&](auto item, size_t group) { put(item, next[group]++); });
        return grouping;
    }

    /// The same for items that are numbered.
    static Grouping dealOut(size_t items, size_t groups, const auto& groupOf, const auto& put)
    {
        const auto forEachItem = [&](const auto& visit) {
            for (const Row item : rowsUpTo(items))
                visit(item, groupOf(item));
        };
        return dealOut(groups, forEachItem, put);
    }

    RowRange operator[](Row group) const
    {
        return m_starts.empty() ? RowRange{} : RowRange{m_starts[group], m_starts[group + 1]};
    }
    Row count() const { return m_starts.empty() ? 0 : Row(m_starts.size() - 1); }
    Row total() const { return m_starts.empty() ? 0 : m_starts.back(); }
    /// Where each group begins: the cursors for filling the groups in a stable counting sort.
    std::vector<Row> starts() const { return m_starts; }

private:
    std::vector<Row> m_starts;
};

} // namespace proofsheet

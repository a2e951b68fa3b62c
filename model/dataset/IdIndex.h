#pragma once

#include "model/dataset/SourceId.h"

namespace proofsheet {

/// From source ids to rows. Ids are mostly numbered from somewhere near the lowest, and those are
/// found in a plain table, several times faster than in a hash.
class IdIndex {
public:
    IdIndex() = default;
    /// For about `count` ids between these two. Any others work too.
    IdIndex(SourceId lowest, SourceId highest, size_t count) : m_lowest(lowest)
    {
        constexpr size_t mostPlacesForEachId = 8;
        if (count > 0)
            m_table.resize(std::min(placeOf(highest), count * mostPlacesForEachId + 1024) + 1, noRow);
    }

    /// Gives the row that the id had before, or noRow.
    Row set(SourceId id, Row row)
    {
        if (placeOf(id) < m_table.size())
            return std::exchange(m_table[placeOf(id)], row);
        const Row before = m_others.value(id, noRow);
        m_others.insert(id, row);
        return before;
    }
    /// noRow for an unknown id.
    Row find(SourceId id) const
    {
        return placeOf(id) < m_table.size() ? m_table[placeOf(id)] : m_others.value(id, noRow);
    }

private:
    size_t placeOf(SourceId id) const { return size_t(id) - size_t(m_lowest); }

    SourceId m_lowest = 0;
    std::vector<Row> m_table;
    QHash<SourceId, Row> m_others;
};

} // namespace proofsheet

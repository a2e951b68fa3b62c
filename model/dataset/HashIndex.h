#pragma once

#include "model/dataset/Row.h"

#include <functional>

namespace proofsheet {

/// Finds rows by a hash of theirs. For millions, it is built several times faster than a QMultiHash
/// of their keys, and in a fraction of the memory.
class HashIndex {
public:
    HashIndex() = default;
    /// `hashOf` is called from several threads.
    HashIndex(size_t rows, const std::function<size_t(Row)>& hashOf);

    /// In rising order.
    void forEachRow(size_t hash, const auto& visit) const
    {
        for (const Row place : m_piles[Row(hash & m_mask)]) {
            if (m_hashes[place] == hash)
                visit(m_rows[place]);
        }
    }
    bool contains(size_t hash) const
    {
        bool isThere = false;
        forEachRow(hash, [&](Row) { isThere = true; });
        return isThere;
    }

private:
    /// The hashes and their rows lie in piles by their lowest bits.
    Grouping m_piles;
    std::vector<size_t> m_hashes;
    std::vector<Row> m_rows;
    size_t m_mask = 0;
};

} // namespace proofsheet

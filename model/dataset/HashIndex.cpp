#include "model/dataset/HashIndex.h"

#include "model/base/Parallel.h"

#include <bit>

namespace proofsheet {

HashIndex::HashIndex(size_t rows, const std::function<size_t(Row)>& hashOf)
    : m_hashes(rows), m_rows(rows), m_mask(std::bit_ceil(rows / 8 + 1) - 1)
{
    std::vector<size_t> hashes(rows);
    parallelRanges(rows, 16384, [&](size_t begin, size_t end) {
        for (const Row row : rowsBetween(begin, end))
            hashes[row] = hashOf(row);
    });
    m_piles = Grouping::dealOut(
        rows, m_mask + 1, [&](Row row) { return hashes[row] & m_mask; },
        [&](Row row, Row place) {
            m_hashes[place] = hashes[row];
            m_rows[place] = row;
        });
}

} // namespace proofsheet

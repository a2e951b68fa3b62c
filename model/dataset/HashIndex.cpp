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
    std::vector<Row> sizes(m_mask + 1);
    for (const size_t hash : hashes)
        ++sizes[hash & m_mask];
    m_piles = Grouping(sizes);
    std::vector<Row> next = m_piles.starts();
    for (const Row row : rowsUpTo(rows)) {
        const Row place = next[hashes[row] & m_mask]++;
        m_hashes[place] = hashes[row];
        m_rows[place] = row;
    }
}

} // namespace proofsheet

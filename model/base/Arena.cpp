#include "model/base/Arena.h"

#include "model/base/HugePages.h"

#include <algorithm>
#include <utility>

namespace proofsheet {

void* Arena::do_allocate(size_t size, size_t alignment)
{
    const std::scoped_lock lock(m_mutex);
    if (!std::align(alignment, size, m_next, m_left)) {
        m_left = std::max(size + alignment, m_held < hugePageSize / 4 ? m_held : 16 * hugePageSize);
        m_held += m_left;
        // NOLINTNEXTLINE(*-avoid-c-arrays)
        m_next = m_blocks.emplace_back(std::make_unique_for_overwrite<std::byte[]>(m_left)).get();
        std::align(alignment, size, m_next, m_left);
    }
    m_left -= size;
    return std::exchange(m_next, static_cast<std::byte*>(m_next) + size);
}

} // namespace proofsheet

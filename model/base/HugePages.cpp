#include "model/base/HugePages.h"

#include <memory>
#include <sys/mman.h>

namespace proofsheet {

void preferHugePages([[maybe_unused]] void* block, [[maybe_unused]] size_t size)
{
#ifdef MADV_HUGEPAGE
    if (std::align(hugePageSize, hugePageSize, block, size))
        ::madvise(block, size - size % hugePageSize, MADV_HUGEPAGE);
#endif
}

} // namespace proofsheet

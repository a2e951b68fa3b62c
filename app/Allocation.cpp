// Every large column and scratch array of the program gets huge pages, as NumPy's arrays do.

#include "model/base/HugePages.h"

#include <cstdlib>
#include <new>

// NOLINTBEGIN(*-no-malloc)
void* operator new(size_t size)
{
    using proofsheet::hugePageSize;
    void* block = nullptr;
    if (size < hugePageSize)
        block = std::malloc(size > 0 ? size : 1);
    else if (::posix_memalign(&block, hugePageSize, size) == 0)
        proofsheet::preferHugePages(block, size);
    if (!block)
        throw std::bad_alloc();
    return block;
}

void operator delete(void* block) noexcept
{
    std::free(block);
}

void operator delete(void* block, size_t) noexcept
{
    std::free(block);
}
// NOLINTEND(*-no-malloc)

#pragma once

#include <cstddef>

namespace proofsheet {

constexpr size_t hugePageSize = size_t(2) << 20;

/// Asks for huge pages behind memory that has not been touched yet. Filling it then takes one page
/// fault where it took 512. Nothing happens to a block that holds no whole huge page.
void preferHugePages(void* block, size_t size);

} // namespace proofsheet

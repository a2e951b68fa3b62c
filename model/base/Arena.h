#pragma once

#include <memory>
#include <memory_resource>
#include <mutex>
#include <span>
#include <vector>

namespace proofsheet {

/// Puts many small arrays side by side, in blocks that grow large enough for huge pages. All are
/// freed with the arena. Thread-safe.
class Arena final : public std::pmr::memory_resource {
private:
    void* do_allocate(size_t size, size_t alignment) override;
    void do_deallocate(void*, size_t, size_t) override {}
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::mutex m_mutex;
    std::vector<std::unique_ptr<std::byte[]>> m_blocks; // NOLINT(*-avoid-c-arrays)
    size_t m_held = 0;
    void* m_next = nullptr;
    size_t m_left = 0;
};

} // namespace proofsheet

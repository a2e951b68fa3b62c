#pragma once

#include "model/base/Parallel.h"

#include <optional>

namespace proofsheet {

/// Calls `make(index)` on all cores, and `take(index, made)` for one index after the other. Whichever
/// thread is free does the taking, so it overlaps the making and little is held at a time.
Result<> parallelInOrder(size_t count, Progress& progress, const QString& stage, const auto& make,
                         const auto& take)
{
    using Made = decltype(make(size_t()));
    std::vector<std::optional<Made>> waiting(count);
    std::mutex mutex;
    size_t next = 0;
    bool isTaking = false;
    return parallelSteps(count, progress, stage, [&](size_t index) -> Result<> {
        Made made = make(index);
        std::unique_lock lock(mutex);
        waiting[index] = std::move(made);
        if (std::exchange(isTaking, true))
            return {};
        for (; next < count && waiting[next]; ++next) {
            std::optional<Made> ready = std::exchange(waiting[next], std::nullopt);
            lock.unlock();
            if (Result<> taken = take(next, std::move(*ready)); !taken)
                return taken;
            ready.reset();
            lock.lock();
        }
        isTaking = false;
        return {};
    });
}

/// The same for steps too short to be handed around one by one, such as reading a small file: calls
/// `make(begin, end)` and `take(begin, made)`, which cannot fail.
Result<> parallelInBatches(size_t count, Progress& progress, const QString& stage, const auto& make,
                           const auto& take)
{
    // Long enough to be worth a hand-over, and yet several for each core.
    const size_t size = std::clamp<size_t>(count / 64, 16, 256);
    return parallelInOrder(
        (count + size - 1) / size, progress, stage,
        [&](size_t batch) { return make(batch * size, std::min(count, (batch + 1) * size)); },
        [&](size_t batch, auto made) {
            take(batch * size, std::move(made));
            return Result<>();
        });
}

} // namespace proofsheet

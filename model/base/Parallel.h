#pragma once

#include "model/base/Progress.h"
#include "model/base/Result.h"

#include <functional>
#include <memory>
#include <vector>

namespace proofsheet {

/// Calls `work(0)` … `work(count - 1)` on the calling thread and on whichever cores are idle.
/// It never waits for a free thread, so calls may nest and a long job cannot starve a short one.
void parallelFor(size_t count, const std::function<void(size_t)>& work);

/// Lowers the calling worker's priority, so that the window's thread gets a core the moment it wants one.
/// The threads that help it with a parallelFor do the same.
void yieldToInterface();

/// Frees it on another thread, for something of many pieces that the caller should not wait for.
void discard(std::shared_ptr<const void> garbage);

void parallelInvoke(const std::vector<std::function<void()>>& jobs);

/// Calls `work(begin, end)` over `count` items, `grain` at a time.
void parallelRanges(size_t count, size_t grain, const std::function<void(size_t, size_t)>& work);

/// Like parallelFor, but counts on `progress`, and stops at a cancel or at the first failure.
Result<> parallelSteps(size_t count, Progress& progress, const QString& stage,
                       const std::function<Result<>(size_t)>& work);

} // namespace proofsheet

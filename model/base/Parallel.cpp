#include "model/base/Parallel.h"

#include "model/base/Workers.h"

#include <condition_variable>
#include <sys/resource.h>
#include <utility>

namespace proofsheet {
namespace {

thread_local bool yields = false;

Workers& sharedPool()
{
    static Workers pool;
    return pool;
}

} // namespace

void parallelFor(size_t count, const std::function<void(size_t)>& work)
{
    std::atomic<size_t> next = 0;
    std::mutex mutex;
    std::condition_variable helperFinished;
    size_t finished = 0;
    std::exception_ptr thrown;

    const auto drain = [&] {
        try {
            for (size_t index = next++; index < count; index = next++)
                work(index);
        } catch (...) {
            next = count;
            const std::scoped_lock lock(mutex);
            thrown = std::current_exception();
        }
    };
    const auto help = [&, callerYields = yields] {
        if (callerYields)
            yieldToInterface();
        drain();
        const std::scoped_lock lock(mutex);
        ++finished;
        helperFinished.notify_one();
    };

    Workers& pool = sharedPool();
    const size_t threads = std::min(count, size_t(pool.count()));
    size_t helpers = 0;
    while (helpers + 1 < threads && pool.tryStart(help))
        ++helpers;
    drain();

    std::unique_lock lock(mutex);
    helperFinished.wait(lock, [&] { return finished == helpers; });
    if (thrown)
        std::rethrow_exception(thrown);
}

void yieldToInterface()
{
    if (std::exchange(yields, true))
        return;
#ifdef Q_OS_LINUX
    // On Linux this is the thread's own value. QThread's priorities do nothing under the usual scheduler.
    constexpr int niceness = 8;
    ::setpriority(PRIO_PROCESS, 0, niceness);
#endif
}

void discard(std::shared_ptr<const void> garbage)
{
    sharedPool().tryStart([garbage = std::move(garbage)] {});
}

void parallelInvoke(const std::vector<std::function<void()>>& jobs)
{
    parallelFor(jobs.size(), [&](size_t index) { jobs[index](); });
}

void parallelRanges(size_t count, size_t grain, const std::function<void(size_t, size_t)>& work)
{
    parallelFor((count + grain - 1) / grain,
                [&](size_t index) { work(index * grain, std::min(count, (index + 1) * grain)); });
}

Result<> parallelSteps(size_t count, Progress& progress, const QString& stage,
                       const std::function<Result<>(size_t)>& work)
{
    progress.begin(stage, qint64(count));
    std::atomic<bool> failed = false;
    Result<> outcome;
    parallelFor(count, [&](size_t index) {
        if (failed || progress.cancelled())
            return;
        if (Result<> step = work(index); !step && !failed.exchange(true))
            outcome = std::move(step);
        progress.advance();
    });
    if (progress.cancelled())
        return cancellation();
    return outcome;
}

} // namespace proofsheet

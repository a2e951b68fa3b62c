#include "model/base/Workers.h"

#include <QThreadPool>

#include <atomic>
#include <utility>

namespace proofsheet {

/// A borrowed thread's turn at the queue. It does not count against the pool's limit, so it neither
/// waits for other queues nor holds up Qt's own tasks.
class Workers::Shift final : public QRunnable {
public:
    static void begin(Workers& workers)
    {
        auto* shift = new Shift;
        shift->m_workers.store(&workers, std::memory_order_release);
        QThreadPool::globalInstance()->releaseThread();
        QThreadPool::globalInstance()->start(shift);
    }

    void run() override
    {
        QThreadPool* pool = QThreadPool::globalInstance();
        m_workers.load(std::memory_order_acquire)->drain();
        pool->reserveThread();
    }

private:
    std::atomic<Workers*> m_workers;
};

Workers::~Workers()
{
    waitForDone();
}

void Workers::start(std::function<void()> work)
{
    const std::scoped_lock lock(m_mutex);
    enqueue(std::move(work));
}

bool Workers::tryStart(std::function<void()> work)
{
    const std::scoped_lock lock(m_mutex);
    if (m_running == m_count)
        return false;
    enqueue(std::move(work));
    return true;
}

void Workers::waitForDone()
{
    std::unique_lock lock(m_mutex);
    m_done.wait(lock, [this] { return m_running == 0; });
}

void Workers::enqueue(std::function<void()> work)
{
    m_queue.push_back(std::move(work));
    if (m_running < m_count) {
        ++m_running;
        Shift::begin(*this);
    }
}

void Workers::drain()
{
    std::unique_lock lock(m_mutex);
    while (!m_queue.empty()) {
        std::function<void()> work = std::move(m_queue.front());
        m_queue.pop_front();
        lock.unlock();
        std::exchange(work, nullptr)();
        lock.lock();
    }
    --m_running;
    m_done.notify_all();
}

} // namespace proofsheet

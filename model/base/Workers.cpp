#include "model/base/Workers.h"

#include <memory>

namespace proofsheet {

class Workers::Task final : public QRunnable {
public:
    Task(Workers& workers, std::function<void()> work) : m_work(std::move(work))
    {
        m_workers.store(&workers, std::memory_order_release);
    }

    void run() override
    {
        Workers* workers = m_workers.load(std::memory_order_acquire);
        std::exchange(m_work, nullptr)();
        workers->m_finished.fetch_add(1, std::memory_order_release);
    }

private:
    std::function<void()> m_work;
    std::atomic<Workers*> m_workers;
};

Workers::Workers(int threads)
{
    m_pool.setMaxThreadCount(threads);
}

Workers::~Workers()
{
    waitForDone();
}

void Workers::start(std::function<void()> work)
{
    m_pool.start(new Task(*this, std::move(work)));
}

bool Workers::tryStart(std::function<void()> work)
{
    auto task = std::make_unique<Task>(*this, std::move(work));
    return m_pool.tryStart(task.get()) && task.release() != nullptr;
}

void Workers::waitForDone()
{
    m_pool.waitForDone();
    std::ignore = m_finished.load(std::memory_order_acquire);
}

} // namespace proofsheet

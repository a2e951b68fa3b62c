#include "model/items/Job.h"

#include "model/base/Parallel.h"

namespace proofsheet {

Job::Job(JobBoard* board, Policy policy) : m_board(board), m_policy(policy) {}

Job::~Job()
{
    blockSignals(true);
    cancel();
    m_thread.waitForDone();
}

void Job::cancel()
{
    m_waiting = nullptr;
    if (m_progress)
        m_progress->cancel();
    announce();
}

void Job::enqueue(Request request)
{
    m_waiting = std::move(request);
    if (!m_progress)
        launch();
    else if (m_policy == Replace)
        m_progress->cancel();
    announce();
}

void Job::launch()
{
    m_progress = std::make_shared<Progress>();
    m_thread.start([this, progress = m_progress, request = std::exchange(m_waiting, nullptr)] {
        yieldToInterface();
        m_inbox.post([this, deliver = request(*progress)] { finish(deliver); });
    });
}

void Job::finish(const Delivery& deliver)
{
    const bool isWanted = !std::exchange(m_progress, nullptr)->cancelled();
    if (m_waiting)
        launch();
    if (isWanted)
        deliver();
    announce();
}

void Job::announce()
{
    if (m_board && m_board->m_running.contains(this) != isBusy()) {
        if (isBusy())
            m_board->m_running.append(this);
        else
            m_board->m_running.removeOne(this);
        emit m_board->changed();
    }
    emit busyChanged();
}

} // namespace proofsheet

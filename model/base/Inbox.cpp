#include "model/base/Inbox.h"

namespace proofsheet {

Inbox::Inbox()
{
    connect(this, &Inbox::posted, this, &Inbox::callNext, Qt::QueuedConnection);
}

void Inbox::post(std::function<void()> call)
{
    const std::scoped_lock lock(m_mutex);
    m_calls.push_back(std::move(call));
    emit posted({});
}

void Inbox::callNext()
{
    std::unique_lock lock(m_mutex);
    const std::function<void()> call = std::move(m_calls.front());
    m_calls.pop_front();
    lock.unlock();
    call();
}

} // namespace proofsheet

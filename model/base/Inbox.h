#pragma once

#include <QObject>

#include <deque>
#include <functional>
#include <mutex>

namespace proofsheet {

/// Takes calls from any thread and makes them on its own, in order. Those still waiting die with it.
/// Unlike a queued call with arguments, this is a hand-over that ThreadSanitizer can follow.
class Inbox : public QObject {
    Q_OBJECT
public:
    Inbox();

    void post(std::function<void()> call);

signals:
    void posted(QPrivateSignal);

private:
    void callNext();

    std::mutex m_mutex;
    std::deque<std::function<void()>> m_calls;
};

} // namespace proofsheet

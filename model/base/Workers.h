#pragma once

#include <QThread>

#include <condition_variable>
#include <deque>
#include <functional>

namespace proofsheet {

/// A queue of work for at most so many threads at a time, which it borrows from Qt's global pool.
///
/// On any other thread, Qt 6.4's painter hands each hundred spans of a shape over to that pool and waits,
/// which doubles the time of drawing. The queue's own lock also shows ThreadSanitizer each hand-over:
/// a distribution's Qt is not built with it, so the pool's locks are invisible to it.
class Workers {
public:
    explicit Workers(int threads = QThread::idealThreadCount()) : m_count(threads) {}
    /// Waits until all is done.
    ~Workers();
    Q_DISABLE_COPY_MOVE(Workers)

    int count() const { return m_count; }
    void start(std::function<void()> work);
    /// False, without queueing it, when no thread is free.
    bool tryStart(std::function<void()> work);
    void waitForDone();

private:
    class Shift;

    void enqueue(std::function<void()> work);
    void drain();

    const int m_count;
    std::mutex m_mutex;
    std::condition_variable m_done;
    std::deque<std::function<void()>> m_queue;
    int m_running = 0;
};

} // namespace proofsheet

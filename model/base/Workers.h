#pragma once

#include <QThread>
#include <QThreadPool>

#include <atomic>
#include <functional>

namespace proofsheet {

/// A QThreadPool whose hand-overs ThreadSanitizer can follow. A distribution's Qt is not built with
/// it, so the pool's own locks are invisible to it.
class Workers {
public:
    explicit Workers(int threads = QThread::idealThreadCount());
    /// Waits until all is done.
    ~Workers();
    Q_DISABLE_COPY_MOVE(Workers)

    int count() const { return m_pool.maxThreadCount(); }
    void start(std::function<void()> work);
    /// False, without queueing it, when no thread is free.
    bool tryStart(std::function<void()> work);
    void waitForDone();

private:
    class Task;

    std::atomic<quint64> m_finished = 0;
    QThreadPool m_pool;
};

} // namespace proofsheet

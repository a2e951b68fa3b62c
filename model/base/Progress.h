#pragma once

#include <QElapsedTimer>
#include <QString>

#include <atomic>
#include <mutex>
#include <optional>

namespace proofsheet {

/// Joins a job to whoever watches it: the job counts its steps, the watcher may cancel. Thread-safe.
class Progress {
public:
    struct State {
        QString stage;
        /// From 0 to 1, or nothing while the amount of work is unknown.
        std::optional<double> fraction;
        std::optional<qint64> secondsLeft;

        /// "Reading images, 40 s left".
        QString text() const;
    };

    void begin(const QString& stage, qint64 steps = 0);
    void advance(qint64 steps = 1) { m_done.fetch_add(steps, std::memory_order_relaxed); }
    State state() const;

    void cancel() { m_cancelled = true; }
    bool cancelled() const { return m_cancelled.load(std::memory_order_relaxed); }

private:
    mutable std::mutex m_mutex;
    QString m_stage;
    qint64 m_steps = 0;
    QElapsedTimer m_clock;
    std::atomic<qint64> m_done = 0;
    std::atomic<bool> m_cancelled = false;
};

} // namespace proofsheet

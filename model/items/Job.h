#pragma once

#include "model/base/Inbox.h"
#include "model/base/Progress.h"
#include "model/base/Workers.h"

#include <functional>
#include <memory>

namespace proofsheet {

class Job;

/// The jobs that the user can watch and cancel.
class JobBoard : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    const QList<Job*>& running() const { return m_running; }

signals:
    void changed();

private:
    friend class Job;
    QList<Job*> m_running;
};

/// One kind of background work, of which only the newest request matters. It runs on a thread of
/// its own and hands its result back on the owner's. Destroying it cancels the work and waits.
class Job : public QObject {
    Q_OBJECT
public:
    enum Policy {
        /// A new request cancels the running one, whose result is dropped.
        Replace,
        /// The running one finishes and is shown first, so that a moving slider keeps getting answers.
        KeepUp,
    };

    explicit Job(JobBoard* board = nullptr, Policy policy = Replace);
    ~Job() override;
    Q_DISABLE_COPY_MOVE(Job)

    /// `work` takes a Progress& and must own all that it uses. `done` gets what it returns.
    template <class Work, class Done>
    void start(Work work, Done done)
    {
        enqueue([work = std::move(work), done = std::move(done)](Progress& progress) mutable -> Delivery {
            return [result = std::make_shared<decltype(work(progress))>(work(progress)), done] {
                done(std::move(*result));
            };
        });
    }

    /// Nothing more is delivered for the requests so far.
    void cancel();
    bool isBusy() const { return m_waiting || (m_progress && !m_progress->cancelled()); }
    Progress::State state() const { return m_progress ? m_progress->state() : Progress::State(); }

signals:
    void busyChanged();

private:
    using Delivery = std::function<void()>;
    using Request = std::function<Delivery(Progress&)>;

    void enqueue(Request request);
    void launch();
    void finish(const Delivery& deliver);
    void announce();

    JobBoard* m_board;
    Policy m_policy;
    Request m_waiting;
    std::shared_ptr<Progress> m_progress;
    Inbox m_inbox;
    Workers m_thread{1};
};

} // namespace proofsheet

#pragma once

#include "model/items/Job.h"
#include "model/query/Terms.h"
#include "model/stats/Facets.h"

namespace proofsheet {

/// The open dataset and the one filter that every control reads and writes. Selections are
/// computed on a worker; while a query has an error, the last good one stays.
class Browser : public QObject {
    Q_OBJECT
public:
    /// A filter's outcome, together with the snapshot that it was computed from.
    struct Shown {
        /// With a bare word spelled out as a search for names.
        Filter filter;
        std::shared_ptr<const Fields> fields;
        SelectionPtr selection;
        Facets facets;
        Needs needs;

        const Snapshot& snapshot() const { return fields->snapshot(); }
    };
    /// Typing amends the newest step of the history rather than add one for each key.
    enum Edit { NewStep, Typing };

    /// For a worker. It keeps the selection and the counts of `previous` where they still hold.
    static Result<Shown> compute(const Snapshot& snapshot, Filter filter, const Shown& previous);

    void open(Shown shown);
    void close();
    bool isOpen() const { return m_snapshot.dataset != nullptr; }

    /// The newest, which shown() may not have caught up with.
    const Snapshot& snapshot() const { return m_snapshot; }
    void update(const std::function<void(Snapshot&)>& change);
    const Shown& shown() const { return m_shown; }
    const Dataset& dataset() const { return *m_snapshot.dataset; }
    bool isBusy() const { return m_job.isBusy(); }

    /// As it was typed.
    const Filter& filter() const { return m_history[m_step]; }
    const std::optional<Error>& queryError() const { return m_queryError; }
    void setFilter(const Filter& filter, Edit edit = NewStep);
    void setQuery(const QString& query, Edit edit = NewStep);
    /// Changes the terms of the last good query.
    void editQuery(const std::function<void(query::Terms&)>& change);
    void narrow(const QString& terms);

    bool canGoBack() const { return m_step > 0; }
    bool canGoForward() const { return m_step + 1 < m_history.size(); }
    void goBack() { stepTo(m_step - 1); }
    void goForward() { stepTo(m_step + 1); }

signals:
    /// Opened or closed. shownChanged() follows an opening.
    void datasetChanged();
    void snapshotChanged();
    void filterChanged();
    void shownChanged();
    void queryErrorChanged();

private:
    void stepTo(size_t step);
    void refresh();

    Snapshot m_snapshot;
    Shown m_shown;
    std::vector<Filter> m_history{Filter()};
    size_t m_step = 0;
    bool m_isTyping = false;
    std::optional<Error> m_queryError;
    Job m_job;
};

} // namespace proofsheet

#include "model/items/Browser.h"

#include "model/query/Completion.h"

namespace proofsheet {

Result<Browser::Shown> Browser::compute(const Snapshot& snapshot, Filter filter, const Shown& previous)
{
    auto fields = std::make_shared<const Fields>(snapshot);
    filter.query = query::withNameSearch(filter.query, *fields);
    return select(filter, *fields).map([&](Selection selection) {
        const bool isOnlyReordered = previous.fields && previous.snapshot() == snapshot
                                     && previous.filter.query == filter.query
                                     && previous.selection->matching == selection.matching;
        Facets facets = isOnlyReordered ? previous.facets : countFacets(filter.query, selection, *fields);
        const Needs needs = needsOf(filter, *fields).value_or(Needs());
        return Shown{filter, fields,
                     previous.selection && *previous.selection == selection ? previous.selection
                                                                            : shared(std::move(selection)),
                     std::move(facets), needs};
    });
}

void Browser::open(Shown shown)
{
    m_job.cancel();
    m_snapshot = shown.fields ? shown.snapshot() : Snapshot();
    m_history = {shown.filter};
    m_step = 0;
    m_isTyping = false;
    m_queryError.reset();
    m_shown = std::move(shown);
    emit datasetChanged();
    emit filterChanged();
    emit queryErrorChanged();
    if (isOpen())
        emit shownChanged();
}

void Browser::close()
{
    open({});
}

void Browser::update(const std::function<void(Snapshot&)>& change)
{
    const Snapshot before = m_snapshot;
    change(m_snapshot);
    if (m_snapshot == before)
        return;
    refresh();
    emit snapshotChanged();
}

void Browser::setFilter(const Filter& filter, Edit edit)
{
    if (filter == this->filter() || !isOpen())
        return;
    Filter copy = filter;
    const bool amends = std::exchange(m_isTyping, edit == Typing) && edit == Typing;
    m_history.resize(amends ? m_step : ++m_step);
    m_history.push_back(std::move(copy));
    refresh();
    emit filterChanged();
}

void Browser::setQuery(const QString& query, Edit edit)
{
    Filter changed = filter();
    changed.query = query;
    setFilter(changed, edit);
}

void Browser::editQuery(const std::function<void(query::Terms&)>& change)
{
    if (!isOpen())
        return;
    query::Terms terms(m_queryError ? m_shown.filter.query
                                    : query::withNameSearch(filter().query, *m_shown.fields));
    change(terms);
    setQuery(terms.text());
}

void Browser::narrow(const QString& terms)
{
    editQuery([&](query::Terms& query) { query.add(terms); });
}

void Browser::stepTo(size_t step)
{
    if (step >= m_history.size())
        return;
    m_step = step;
    m_isTyping = false;
    refresh();
    emit filterChanged();
}

void Browser::refresh()
{
    using Outcome = std::pair<Result<Shown>, std::optional<Error>>;
    m_job.start(
        [snapshot = m_snapshot, wanted = filter(), previous = m_shown](Progress&) -> Outcome {
            Result<Shown> shown = compute(snapshot, wanted, previous);
            if (shown)
                return {std::move(shown), std::nullopt};
            // Even the last good query can stop making sense, as when its predictions are unloaded.
            return {compute(snapshot, previous.filter, previous).or_else([&](const Error&) {
                        return compute(snapshot, {}, {});
                    }),
                    shown.error()};
        },
        [this](Outcome outcome) {
            m_shown = std::move(outcome.first).value();
            m_queryError = outcome.second;
            emit queryErrorChanged();
            emit shownChanged();
        });
}

} // namespace proofsheet

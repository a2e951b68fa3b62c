#include "model/items/Reviewer.h"

#include "model/files/UserFiles.h"
#include "model/review/ReviewStore.h"

namespace proofsheet {

struct Reviewer::Backlog {
    std::mutex mutex;
    std::vector<Change> changes;

    bool isEmpty()
    {
        const std::scoped_lock lock(mutex);
        return changes.empty();
    }

    /// They stay in the backlog until they are safely written.
    Result<ReviewStore::Contents> flush(const ReviewStore& store)
    {
        std::unique_lock lock(mutex);
        const std::vector<Change> batch = changes;
        lock.unlock();
        Result<ReviewStore::Contents> contents =
            batch.empty() ? store.load() : store.update([&](Review& review) {
                for (const Change& change : batch)
                    change(review);
            });
        lock.lock();
        if (contents)
            changes.erase(changes.begin(), changes.begin() + qsizetype(batch.size()));
        return contents;
    }
};

class Reviewer::TagCommand : public QUndoCommand {
public:
    TagCommand(Reviewer& reviewer, std::vector<TagChange> changes)
        : QUndoCommand(phrase(changes.front().adds ? "Tag %1" : "Remove Tag %1", changes.front().tag)),
          m_reviewer(reviewer),
          m_changes(std::move(changes))
    {}

    void redo() override { m_reviewer.apply(m_changes); }
    void undo() override
    {
        std::vector<TagChange> inverse;
        std::ranges::transform(m_changes, std::back_inserter(inverse), &TagChange::inverse);
        m_reviewer.apply(inverse);
    }

private:
    Reviewer& m_reviewer;
    std::vector<TagChange> m_changes;
};

Reviewer::Reviewer(Browser& browser) : m_browser(browser)
{
    connect(&browser, &Browser::datasetChanged, this, [this] {
        m_undo.clear();
        m_queries.clear();
        ++m_requests;
        emit savedQueriesChanged();
        synchronise();
    });
}

Reviewer::~Reviewer()
{
    m_writer.waitForDone();
}

bool Reviewer::hasUnsavedChanges()
{
    m_writer.waitForDone();
    return std::ranges::any_of(m_backlogs, [](const auto& entry) { return !entry.second->isEmpty(); });
}

void Reviewer::tag(TagChange wish)
{
    const Snapshot& snapshot = m_browser.snapshot();
    std::erase_if(wish.rows.objects, [&](Row object) {
        if (snapshot.isPrediction(object))
            wish.rows.samples.push_back(snapshot.object(object).sample());
        return snapshot.isPrediction(object);
    });
    static const Tags none;
    if (std::vector<TagChange> changes = (snapshot.tags ? *snapshot.tags : none).changesFor(std::move(wish));
        !changes.empty()) {
        const TagChange& change = changes.front();
        emit tagged(phrase(change.adds ? "Tagged %1 %2" : "Took %2 from %1",
                           change.rows.samples.empty()
                               ? counted(std::ssize(change.rows.objects), "object")
                               : counted(std::ssize(change.rows.samples),
                                         snapshot.dataset->expectsImages ? "whole image" : "row"),
                           change.tag));
        m_undo.push(new TagCommand(*this, std::move(changes)));
    }
}

void Reviewer::toggle(const QString& name, const MarkedRows& rows)
{
    const int before = m_undo.index();
    tag({name, true, rows});
    if (m_undo.index() == before)
        tag({name, false, rows});
}

void Reviewer::apply(const std::vector<TagChange>& changes)
{
    m_browser.update([&](Snapshot& snapshot) {
        Tags tags = snapshot.tags ? *snapshot.tags : Tags();
        for (const TagChange& change : changes)
            tags.apply(change);
        snapshot.tags = shared(std::move(tags));
    });
    store([changes, dataset = m_browser.snapshot().dataset](Review& review) {
        for (const TagChange& change : changes)
            storeChange(change, *dataset, review);
    });
}

void Reviewer::saveQuery(const QString& name, const QString& query)
{
    store([name, query](Review& review) {
        review.queries[name] = query;
        std::erase_if(review.queries, [](const auto& entry) { return entry.second.isEmpty(); });
    });
}

void Reviewer::importFrom(const QString& file)
{
    store([this, file](Review& review) {
        if (const Result<Review> other = readUserFile(file).and_then(Review::fromJson))
            review.merge(*other);
        else
            report({other.error().message, file});
    });
}

void Reviewer::exportTo(const QString& file)
{
    store({}, [file](const Review& review) { return writeAtomically(file, review.toJson()); });
}

void Reviewer::report(const Error& error)
{
    m_inbox.post([this, error] { emit failed(error); });
}

void Reviewer::store(Change change, std::function<Result<>(const Review&)> afterwards)
{
    const QString root = m_browser.isOpen() ? m_browser.dataset().root : QString();
    // What could not be saved for a dataset that has since been closed is tried again too.
    for (const auto& [earlierRoot, backlog] : m_backlogs) {
        if (earlierRoot != root)
            m_writer.start([store = ReviewStore(earlierRoot), backlog = backlog] {
                std::ignore = backlog->isEmpty() || backlog->flush(store);
            });
    }
    if (!m_browser.isOpen())
        return;
    const std::shared_ptr<Backlog> backlog =
        m_backlogs.try_emplace(root, std::make_shared<Backlog>()).first->second;
    if (change) {
        const std::scoped_lock lock(backlog->mutex);
        backlog->changes.push_back(std::move(change));
    }
    m_writer.start([this, backlog, dataset = m_browser.snapshot().dataset, request = ++m_requests,
                    afterwards = std::move(afterwards)] {
        const Result<ReviewStore::Contents> contents = backlog->flush(ReviewStore(dataset->root));
        if (!contents)
            return report({phrase("%1. Tags are not being saved.", contents.error().text())});
        if (!contents->warning.isEmpty())
            report({contents->warning});
        if (const Result<> done = afterwards ? afterwards(contents->review) : Result<>(); !done)
            report(done.error());
        if (request != m_requests)
            return;
        m_inbox.post([this, request, queries = contents->review.queries,
                      tags = shared(Tags::resolve(contents->review, *dataset))] {
            if (request != m_requests)
                return;
            m_browser.update([&](Snapshot& snapshot) {
                snapshot.tags = snapshot.tags && *snapshot.tags == *tags ? snapshot.tags : tags;
            });
            if (std::exchange(m_queries, queries) != queries)
                emit savedQueriesChanged();
        });
    });
}

} // namespace proofsheet

#pragma once

#include "model/items/Browser.h"
#include "model/review/Tags.h"

#include <QUndoStack>

namespace proofsheet {

/// Tags and saved queries of the open dataset. A change shows at once and is saved on a worker.
class Reviewer : public QObject {
    Q_OBJECT
public:
    explicit Reviewer(Browser& browser);
    /// Waits until all is saved.
    ~Reviewer() override;
    Q_DISABLE_COPY_MOVE(Reviewer)

    QUndoStack& undoStack() { return m_undo; }
    /// Predictions cannot be tagged; their samples are tagged in their place.
    void tag(TagChange wish);
    /// Takes the tag away if all the rows have it already.
    void toggle(const QString& name, const MarkedRows& rows);

    const std::map<QString, QString>& savedQueries() const { return m_queries; }
    /// An empty query deletes the name.
    void saveQuery(const QString& name, const QString& query);

    void importFrom(const QString& file);
    void exportTo(const QString& file);
    /// Reads the store again, and tries again to save what could not be saved.
    void synchronise() { store({}); }
    /// Waits for the writer first.
    bool hasUnsavedChanges();

signals:
    void tagged(const QString& description);
    void savedQueriesChanged();
    void failed(const Error& error);

private:
    class TagCommand;
    struct Backlog;
    using Change = std::function<void(Review&)>;

    void apply(const std::vector<TagChange>& changes);
    /// From the writer.
    void report(const Error& error);
    void store(Change change, std::function<Result<>(const Review&)> afterwards = {});

    Browser& m_browser;
    QUndoStack m_undo;
    std::map<QString, QString> m_queries;
    /// The changes that are not on disk yet, by the dataset's root.
    std::map<QString, std::shared_ptr<Backlog>> m_backlogs;
    /// Counts requests, so that only the newest one's view of the store is shown.
    std::atomic<quint64> m_requests = 0;
    Inbox m_inbox;
    Workers m_writer{1};
};

} // namespace proofsheet

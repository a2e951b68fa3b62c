#pragma once

#include "app/window/Settings.h"
#include "loaders/Open.h"
#include "loaders/predictions/LoadPredictions.h"
#include "model/items/Session.h"

namespace proofsheet {

class Pages;

/// Opens datasets and predictions in the background, and brings the user back to where they were.
class Opener : public QObject {
    Q_OBJECT

public:
    Opener(Session& session, Pages& pages);

    const Opened& opened() const { return m_opened; }
    bool isBusy() const { return m_job.isBusy() || m_predictionJob.isBusy(); }
    /// The request that would give what is on screen.
    Request currentRequest() const;

    /// A request that names only a path takes the rest from the last visit.
    void open(const Request& request);
    /// Predictions, if that is what the path holds and a dataset is open; else a dataset.
    void take(const QString& path);
    /// Reads the files again, even if they look unchanged.
    void reload();
    void reopenWith(const std::function<void(OpenOptions&)>& change);
    void close();
    void loadPredictions(const QString& path);
    void rememberVisit() const;

signals:
    void started();
    void failed(const Error& error);
    void predictionsLoaded(const QStringList& notes);
    void predictionsFailed(const Error& error, const QString& path);

private:
    struct Outcome;

    Visit currentVisit() const;
    void start(const Visit& visit, const std::optional<Visit>& fallback, const Opened& reusable);
    void show(const Outcome& outcome);
    void showCoveredSample(const Predictions& predictions);

    Session& m_session;
    Pages& m_pages;
    Opened m_opened;
    Job m_job;
    Job m_predictionJob;
};

} // namespace proofsheet

#pragma once

#include "app/commands/Terminal.h"
#include "app/request/Request.h"
#include "loaders/Open.h"
#include "model/query/Supplier.h"

namespace proofsheet {

/// A request carried out: the dataset opened, and the selection made. Every command starts here.
class Workspace {
public:
    explicit Workspace(Terminal& output) : terminal(output) {}

    Terminal& terminal;
    Opened opened;
    Snapshot snapshot;
    Selection selection;
    Supplier supplier;
    /// With the splits in it.
    QString query;

    const Dataset& dataset() const { return *snapshot.dataset; }
    Progress& progress() { return terminal.progress(); }

    /// With `needsOneReading`, rival readings are an error and not a message.
    Result<> load(const Request& request, bool needsOneReading);
    /// Only the selected images are measured.
    Result<> supply(Needs needs);
    /// Refuses a path inside the dataset.
    Result<> save(const QString& path, QByteArrayView content) const;

private:
    Result<> open(const Request& request, bool needsOneReading);
    Result<> addPredictions(const Request& request);
    Result<> choose(const Request& request);
};

} // namespace proofsheet

#pragma once

#include "loaders/export/ExportOptions.h"
#include "model/query/Selection.h"

namespace proofsheet {

struct ExportReport {
    /// From what it is, such as "captions", to how many.
    using Counts = std::map<QString, qint64>;

    QString format;
    qint64 samples = 0;
    qint64 objects = 0;
    /// Before repairs and losses: all objects of the samples, and those that match the query.
    qint64 objectsInSamples = 0;
    qint64 matchingObjects = 0;
    std::vector<std::pair<QString, qint64>> splits;
    qint64 files = 0;
    qint64 bytes = 0;
    /// In a dry run, transformed images are sized from a few of them.
    bool isSizeEstimated = false;
    qint64 missingImages = 0;
    /// What the target cannot hold.
    Counts losses;
    /// By check id.
    Counts repairs;
    Counts changes;
    QStringList notes;

    QStringList lines() const;
};

enum class ExportMode { Write, DryRun };

/// The formats that this dataset can be written as; the first is the default.
QStringList exportFormats(const Dataset& dataset);

/// Writes the selection to a new folder. A dry run does all the same work and keeps none of it.
Result<ExportReport> exportSelection(Snapshot snapshot, const Selection& selection, ExportOptions options,
                                     ExportMode mode, Progress& progress);

} // namespace proofsheet

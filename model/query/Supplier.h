#pragma once

#include "model/checks/CheckSettings.h"
#include "model/transforms/TransformScene.h"

namespace proofsheet {

/// Whether the query asks for findings that only a scan of the pixels can give.
bool namesPixelCheck(const QString& query);

/// Computes the side columns that a snapshot lacks, for the window and the commands alike.
struct Supplier {
    /// The samples whose images may be measured and scanned; all of them when not set.
    std::optional<std::vector<Row>> samples;
    CheckSettings checks;
    Transform transform;
    /// What the user should hear of, such as a store that was set aside.
    QStringList warnings;

    /// Columns that are there already stay as they are. Predictions are loaded, not supplied.
    Result<> supply(Snapshot& snapshot, Needs needs, Progress& progress);
    /// Runs the pixel and prediction checks that the snapshot has the columns for.
    Result<> checkLaterStages(Snapshot& snapshot, Progress& progress) const;
};

} // namespace proofsheet

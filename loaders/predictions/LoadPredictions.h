#pragma once

#include "model/evaluation/Predictions.h"

namespace proofsheet {

struct PredictionOptions {
    /// A COCO results file, or a folder of YOLO predictions.
    QString path;
    /// The split that the predictions are for; needed when ids or names occur in several.
    QString split;

    bool operator==(const PredictionOptions&) const = default;
};

/// Fails when no prediction matches an image and a class of the dataset.
Result<Predictions> loadPredictions(const DatasetPtr& dataset, const PredictionOptions& options,
                                    Progress& progress);

/// Whether a dropped file or folder holds a model's output rather than a dataset.
bool looksLikePredictions(const SourcePtr& source, const QString& path);

} // namespace proofsheet

#pragma once

#include "model/evaluation/Predictions.h"

namespace proofsheet {

/// Which class was predicted for which, at the thresholds of the snapshot's matches.
struct Confusion {
    /// From the true and the predicted class to a count. Matches::background stands for "nothing".
    std::map<std::pair<qint32, qint32>, qint64> counts;
    qint64 truePositives = 0;
    qint64 falsePositives = 0;
    qint64 falseNegatives = 0;

    /// "At score 0.25 and IoU 0.5: 300 true positives, …".
    QString summary(MatchThresholds thresholds) const;

    static Confusion of(const Snapshot& snapshot, std::span<const Row> samples);
    /// The query for the objects in a cell.
    static QString queryFor(qint32 truth, qint32 predicted, const Dataset& dataset);
};

} // namespace proofsheet

#pragma once

#include "loaders/OpenOptions.h"
#include "model/evaluation/Predictions.h"
#include "model/query/Selection.h"
#include "model/transforms/TransformScene.h"

namespace proofsheet {

/// What to open and which part of it to look at: the options that the window and all commands share.
struct Request {
    OpenOptions open;
    QStringList splits;
    /// Its query leaves out the splits.
    Filter filter;
    QString predictions;
    std::optional<double> leastScore;
    std::optional<double> matchOverlap;
    /// Steps as text, or the path of a saved pipeline.
    QString transform;
    quint64 seed = 0;

    /// With the splits as a term of the query.
    Filter wholeFilter() const;
    MatchThresholds thresholds(MatchThresholds byDefault) const;
    Result<Transform> parsedTransform() const;
};

/// The error with the typed text below it, and a mark under the characters at fault.
Error pointedAt(const Error& error, const char* option, const QString& text);

} // namespace proofsheet

#pragma once

#include "model/evaluation/Evaluation.h"

namespace proofsheet::evaluation {

constexpr size_t thresholdCount = 10;
/// All, small, medium and large.
constexpr size_t areaCount = 4;

/// A prediction's fate, with a bit for each IoU threshold.
struct Scored {
    double score = 0;
    qint32 category = 0;
    /// Its place among the predictions of its class in its image, best first.
    quint16 rank = 0;
    std::array<quint16, areaCount> matched{};
    std::array<quint16, areaCount> ignored{};
};

/// What a run of images gave, in their order.
struct Tallies {
    std::vector<Scored> predictions;
    /// For each category and area range, the truths that count.
    std::vector<std::array<qint64, areaCount>> truths;
};

constexpr size_t mostPredictions(IouKind kind)
{
    return kind == IouKind::Keypoints ? 20 : 100;
}

/// Matches one image's predictions to its truths, class by class, as COCOeval.evaluateImg does.
Result<> matchImage(const Snapshot& snapshot, Row sample, IouKind kind, Tallies& tallies);

} // namespace proofsheet::evaluation

#pragma once

#include "model/transforms/TransformScene.h"

namespace proofsheet {

/// Over all pixels, on the scale that to_tensor gives: the numbers to put into normalize.
struct ChannelMoments {
    std::vector<double> mean;
    std::vector<double> deviation;
    qint64 images = 0;
    /// Missing or unreadable.
    qint64 skipped = 0;

    /// "Mean and standard deviation over 50 images".
    QString scope() const;
    /// As a pipeline spells it.
    QString normalizeStep() const;
};

/// Of the samples after the pipeline's steps up to normalize.
Result<ChannelMoments> measureChannels(const Dataset& dataset, std::span<const Row> samples,
                                       const Transform& transform, Progress& progress);

} // namespace proofsheet

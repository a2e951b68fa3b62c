#pragma once

#include "model/dataset/Dataset.h"

namespace proofsheet {

/// The dataset with a size for each of `samples` that declares none, read from the image's header,
/// and with fractional boxes in pixels. It is the same dataset when there is nothing to measure.
Result<DatasetPtr> withImageSizes(const DatasetPtr& dataset, std::span<const Row> samples,
                                  Progress& progress);

/// Gives each fractional box its pixels, where the size of its image is known.
void placeFractionalBoxes(ObjectTable& objects, const SampleTable& samples);

/// For each sample, whether its image is there.
Result<std::vector<Truth>> imagePresence(const Dataset& dataset, Progress& progress);

} // namespace proofsheet

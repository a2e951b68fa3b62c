#pragma once

#include "loaders/common/TextFile.h"
#include "loaders/yolo/YoloLabels.h"
#include "model/dataset/Dataset.h"

namespace proofsheet::yolo {

/// Reads a sample's label file again when its polygons or keypoints are wanted.
class YoloRecords final : public Records {
public:
    PoseLayout pose;

    /// The labels view `text`, and are one for each of the sample's objects.
    Result<std::vector<Label>> labels(const Dataset& dataset, Row sample, TextFile& text) const;
    Result<SampleShapes> shapes(const Dataset& dataset, Row sample) const override;
};

/// Without the class and the sample.
ObjectTable::Record objectOf(const Label& label);

} // namespace proofsheet::yolo

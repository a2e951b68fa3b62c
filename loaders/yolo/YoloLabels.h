#pragma once

#include "model/geometry/Shape.h"

#include <string_view>

namespace proofsheet::yolo {

/// From `kpt_shape`. Without it, a pose row cannot be told from a polygon.
struct PoseLayout {
    size_t points = 0;
    size_t numbersPerPoint = 3;
};

/// One row of a label file. Coordinates are fractions of the image.
struct Label {
    std::string_view text;
    int classNumber = 0;
    Box box;
    Shape shape;
    std::optional<double> confidence;
};

struct LabelFile {
    std::vector<Label> labels;
    /// The rows that make no sense.
    std::vector<std::string_view> badRows;
};

LabelFile parseLabels(std::string_view text, PoseLayout pose);

/// The last "images" folder becomes "labels", and the extension .txt.
QString labelFolderFor(const QString& imageFolder);

} // namespace proofsheet::yolo

#pragma once

#include "model/geometry/Shape.h"

#include <string_view>

namespace proofsheet::coco {

/// The segmentation and keypoints of an annotation, from its padded text. The whole record is
/// validated on the way; what cannot be used is in Shape::faults.
Shape readShape(std::string_view record);

} // namespace proofsheet::coco

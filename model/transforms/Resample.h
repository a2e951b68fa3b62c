#pragma once

#include "model/transforms/Operation.h"

#include <opencv2/core.hpp>

namespace proofsheet {

/// The part `region` of `source` scaled to `size`. Pixels are four bytes or four floats.
///
/// Pillow's filters are written out here, byte for byte, because cv::resize never widens its
/// kernel and so aliases when it shrinks.
cv::Mat resample(const cv::Mat& source, QSize size, op::Filter filter, const QRect& region);

} // namespace proofsheet

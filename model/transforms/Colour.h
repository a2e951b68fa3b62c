#pragma once

#include "model/transforms/Operation.h"

#include <opencv2/core.hpp>

namespace proofsheet {

/// For pixels of four bytes in QRgb's order; the arithmetic is torchvision's.
cv::Mat adjusted(const cv::Mat& pixels, const op::Adjust& adjust);
cv::Mat greyed(const cv::Mat& pixels);

} // namespace proofsheet

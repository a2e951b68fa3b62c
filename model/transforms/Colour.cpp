#include "model/transforms/Colour.h"

#include "model/images/Decode.h"

#include <opencv2/imgproc.hpp>

namespace proofsheet {
namespace {

cv::Mat eachPixel(const cv::Mat& pixels, const auto& change)
{
    cv::Mat result(pixels.size(), pixels.type());
    for (int y = 0; y < pixels.rows; ++y)
        std::transform(pixels.ptr<QRgb>(y), pixels.ptr<QRgb>(y) + pixels.cols, result.ptr<QRgb>(y), change);
    return result;
}

/// Moves each colour from `baseOf(colour)` by `factor`, and truncates.
cv::Mat blended(const cv::Mat& pixels, float factor, const auto& baseOf)
{
    return eachPixel(pixels, [&](QRgb colour) {
        const auto base = float(baseOf(colour));
        const auto mix = [&](int level) {
            return std::clamp(int(base + factor * (float(level) - base)), 0, 255);
        };
        return qRgb(mix(qRed(colour)), mix(qGreen(colour)), mix(qBlue(colour)));
    });
}

cv::Mat hueShifted(const cv::Mat& pixels, double turn)
{
    cv::Mat shifts(1, 256, CV_8UC3);
    for (int level = 0; level < 256; ++level)
        shifts.at<cv::Vec3b>(level) = {uchar(level + int(turn * 255)), uchar(level), uchar(level)};
    cv::Mat result;
    cv::cvtColor(pixels, result, cv::COLOR_BGR2HSV_FULL);
    cv::LUT(result, shifts, result);
    cv::cvtColor(result, result, cv::COLOR_HSV2BGR_FULL, 4);
    return result;
}

} // namespace

cv::Mat greyed(const cv::Mat& pixels)
{
    return eachPixel(pixels, [](QRgb colour) { return 0xff000000 | lumaOf(colour) * 0x010101U; });
}

cv::Mat adjusted(const cv::Mat& pixels, const op::Adjust& adjust)
{
    if (adjust.kind == op::Adjust::Hue)
        return hueShifted(pixels, adjust.amount);
    if (adjust.kind == op::Adjust::Saturation)
        return blended(pixels, float(adjust.amount), lumaOf);
    const double base = adjust.kind == op::Adjust::Contrast ? std::round(cv::mean(greyed(pixels))[1]) : 0;
    return blended(pixels, float(adjust.amount), [base](QRgb) { return base; });
}

} // namespace proofsheet

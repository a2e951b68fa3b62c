#pragma once

#include <QImage>

#include <opencv2/core.hpp>

namespace proofsheet {

/// The same memory, for OpenCV to read or fill. One byte a pixel, or four in QRgb's order.
inline cv::Mat viewOf(const QImage& image)
{
    return {image.height(), image.width(), image.depth() == 8 ? CV_8UC1 : CV_8UC4,
            const_cast<uchar*>(image.constBits()), size_t(image.bytesPerLine())};
}

/// The same memory, kept alive by the image. `pixels` must own it, and have four bytes a pixel.
inline QImage imageOf(const cv::Mat& pixels)
{
    return {pixels.data,          pixels.cols,
            pixels.rows,          qsizetype(pixels.step),
            QImage::Format_RGB32, [](void* owner) { delete static_cast<cv::Mat*>(owner); },
            new cv::Mat(pixels)};
}

inline cv::Size cvSize(QSize size)
{
    return {size.width(), size.height()};
}
inline cv::Rect cvRect(const QRect& rect)
{
    return {rect.x(), rect.y(), rect.width(), rect.height()};
}
inline QSize sizeOf(const cv::Mat& pixels)
{
    return {pixels.cols, pixels.rows};
}

} // namespace proofsheet

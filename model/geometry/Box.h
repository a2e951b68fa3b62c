#pragma once

#include <QRectF>

#include <algorithm>
#include <cmath>

namespace proofsheet {

/// In continuous pixels from the image's top-left corner. Unlike QRectF it keeps what the file says,
/// so its size may be negative or not a number.
struct Box {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    static Box from(const QRectF& rect) { return {rect.x(), rect.y(), rect.width(), rect.height()}; }
    QRectF rect() const { return {x, y, width, height}; }

    /// From fractions of an image to its pixels.
    Box scaled(QSizeF by) const
    {
        return {x * by.width(), y * by.height(), width * by.width(), height * by.height()};
    }

    double right() const { return x + width; }
    double bottom() const { return y + height; }
    double area() const { return width * height; }
    bool isFinite() const { return std::isfinite(x + y + width + height); }
    bool isProper() const { return isFinite() && width > 0 && height > 0; }

    bool operator==(const Box&) const = default;
};

inline double overlapArea(const Box& a, const Box& b)
{
    const double width = std::min(a.right(), b.right()) - std::max(a.x, b.x);
    const double height = std::min(a.bottom(), b.bottom()) - std::max(a.y, b.y);
    return width > 0 && height > 0 ? width * height : 0;
}

inline double intersectionOverUnion(const Box& a, const Box& b)
{
    const double overlap = overlapArea(a, b);
    return overlap > 0 ? overlap / (a.area() + b.area() - overlap) : 0;
}

} // namespace proofsheet

#pragma once

#include "model/geometry/Box.h"

#include <QPolygonF>
#include <QSize>
#include <QTransform>

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace proofsheet {

/// The most pixels that an image or a mask may have.
constexpr qint64 mostPixels = qint64(1) << 28;

inline qint64 pixelCount(QSize size)
{
    return qint64(size.width()) * size.height();
}

/// A set of pixels. They are numbered column by column, as COCO does, and the mask keeps the
/// numbers at which it switches on and off.
class Mask {
public:
    Mask() = default;

    /// Nothing unless the runs add up to `size`.
    static std::optional<Mask> fromRuns(QSize size, std::span<const qint64> runs);
    /// Exactly the pixels that pycocotools gives for the union of the polygons.
    static Mask fromPolygons(QSize size, std::span<const QPolygonF> polygons);
    /// One mask for each value but 0 in a picture of labels; `labelAt` takes x and y.
    static std::map<int, Mask> fromLabels(QSize size, const std::function<int(int, int)>& labelAt);

    QSize size() const { return m_size; }
    bool isEmpty() const { return m_switches.empty(); }
    qint64 area() const;
    Box bounds() const;
    /// Background first.
    std::vector<qint64> runs() const;
    size_t bytes() const { return m_switches.size() * sizeof(quint32); }

    /// Rings along the pixels' edges. Filled by the odd-even rule, they cover exactly the mask.
    std::vector<QPolygonF> outline() const;

    /// Each pixel of the result takes the pixel that its centre comes from.
    Mask transformed(const QTransform& transform, QSize size) const;
    qint64 overlap(const Mask& other) const;

    /// Calls `visit(x, top, bottom)` for each vertical stretch, left to right; `bottom` is past its end.
    void forEachStretch(const auto& visit) const
    {
        const auto height = quint32(m_size.height());
        for (size_t i = 0; i < m_switches.size(); i += 2) {
            for (quint32 at = m_switches[i]; at < m_switches[i + 1];) {
                const quint32 columnStart = at - at % height;
                const quint32 end = std::min(m_switches[i + 1], columnStart + height);
                visit(int(at / height), int(at - columnStart), int(end - columnStart));
                at = end;
            }
        }
    }

    bool operator==(const Mask&) const = default;

private:
    /// `switches` are sorted; those that coincide cancel in pairs.
    Mask(QSize size, std::span<const quint32> switches);
    void unite(const Mask& other);

    QSize m_size;
    std::vector<quint32> m_switches;
};

} // namespace proofsheet

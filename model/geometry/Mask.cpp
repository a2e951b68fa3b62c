#include "model/geometry/Mask.h"

#include "model/geometry/PolygonCrossings.h"

#include <numeric>

namespace proofsheet {
namespace {

bool fitsLimit(QSize size)
{
    return !size.isEmpty() && pixelCount(size) <= mostPixels;
}

/// Joins the corners of an upright shape into rings. Sorted by column, corners pair up into the
/// vertical edges; sorted by row, into the horizontal ones.
std::vector<QPolygonF> joinCorners(const std::vector<QPoint>& byColumn)
{
    std::vector<size_t> byRow(byColumn.size());
    std::iota(byRow.begin(), byRow.end(), 0);
    std::ranges::stable_sort(byRow, {}, [&](size_t corner) { return byColumn[corner].y(); });
    std::vector<size_t> across(byColumn.size());
    for (size_t i = 0; i < byRow.size(); ++i)
        across[byRow[i]] = byRow[i ^ 1];

    std::vector<QPolygonF> rings;
    std::vector<bool> used(byColumn.size());
    for (size_t start = 0; start < byColumn.size(); ++start) {
        QPolygonF ring;
        for (size_t corner = start; !used[corner]; corner = across[corner ^ 1]) {
            used[corner] = used[corner ^ 1] = true;
            ring << byColumn[corner] << byColumn[corner ^ 1];
        }
        if (!ring.isEmpty())
            rings.push_back(std::move(ring));
    }
    return rings;
}

} // namespace

Mask::Mask(QSize size, std::span<const quint32> switches) : m_size(size)
{
    m_switches.reserve(switches.size() + 1);
    const auto add = [this](quint32 position) {
        if (!m_switches.empty() && m_switches.back() == position)
            m_switches.pop_back();
        else
            m_switches.push_back(position);
    };
    std::ranges::for_each(switches, add);
    if (m_switches.size() % 2 == 1)
        add(quint32(pixelCount(size)));
}

std::optional<Mask> Mask::fromRuns(QSize size, std::span<const qint64> runs)
{
    if (!fitsLimit(size))
        return std::nullopt;
    std::vector<quint32> switches;
    switches.reserve(runs.size());
    qint64 position = 0;
    for (const qint64 run : runs) {
        if (run < 0 || run > pixelCount(size) - position)
            return std::nullopt;
        position += run;
        switches.push_back(quint32(position));
    }
    if (position != pixelCount(size))
        return std::nullopt;
    return Mask(size, switches);
}

Mask Mask::fromPolygons(QSize size, std::span<const QPolygonF> polygons)
{
    Mask united(size, {});
    if (!fitsLimit(size))
        return united;
    for (const QPolygonF& polygon : polygons)
        united.unite(Mask(size, polygonCrossings(polygon, size)));
    return united;
}

std::map<int, Mask> Mask::fromLabels(QSize size, const std::function<int(int, int)>& labelAt)
{
    std::map<int, std::vector<quint32>> switches;
    int current = 0;
    quint32 position = 0;
    for (int x = 0; x < size.width(); ++x) {
        for (int y = 0; y < size.height(); ++y, ++position) {
            if (const int label = labelAt(x, y); label != current) {
                switches[current].push_back(position);
                switches[label].push_back(position);
                current = label;
            }
        }
    }
    switches.erase(0);
    std::map<int, Mask> masks;
    for (const auto& [label, positions] : switches)
        masks[label] = Mask(size, positions);
    return masks;
}

void Mask::unite(const Mask& other)
{
    std::vector<quint32> merged;
    merged.reserve(m_switches.size() + other.m_switches.size());
    auto mine = m_switches.cbegin();
    auto theirs = other.m_switches.cbegin();
    while (mine != m_switches.cend() || theirs != other.m_switches.cend()) {
        const bool mineFirst =
            theirs == other.m_switches.cend() || (mine != m_switches.cend() && *mine < *theirs);
        auto& stretch = mineFirst ? mine : theirs;
        if (!merged.empty() && stretch[0] <= merged.back())
            merged.back() = std::max(merged.back(), stretch[1]);
        else
            merged.insert(merged.end(), stretch, stretch + 2);
        stretch += 2;
    }
    m_switches = std::move(merged);
}

qint64 Mask::area() const
{
    qint64 total = 0;
    for (size_t i = 0; i < m_switches.size(); i += 2)
        total += m_switches[i + 1] - m_switches[i];
    return total;
}

qint64 Mask::overlap(const Mask& other) const
{
    qint64 shared = 0;
    auto mine = m_switches.begin();
    auto theirs = other.m_switches.begin();
    while (mine != m_switches.end() && theirs != other.m_switches.end()) {
        shared += std::max<qint64>(0, qint64(std::min(mine[1], theirs[1])) - std::max(mine[0], theirs[0]));
        (mine[1] < theirs[1] ? mine : theirs) += 2;
    }
    return shared;
}

Mask Mask::transformed(const QTransform& transform, QSize size) const
{
    const QRect from = bounds().rect().toRect();
    std::vector<quint8> inside(pixelCount(from.size()));
    const auto place = [&](int x, int y) { return qsizetype(x - from.x()) * from.height() + (y - from.y()); };
    forEachStretch(
        [&](int x, int top, int bottom) { std::fill_n(inside.begin() + place(x, top), bottom - top, 1); });

    const QTransform back = transform.inverted();
    const QRect to = (transform.mapRect(QRectF(from)) & QRectF(QPointF(), size)).toAlignedRect();
    std::vector<quint32> switches;
    for (int x = to.left(); x <= to.right(); ++x) {
        bool on = false;
        for (int y = to.top(); y <= to.bottom() + 1; ++y) {
            // The nudge keeps a centre that falls on a pixel's edge from slipping back by a rounding error.
            const QPointF source = back.map(QPointF(x + 0.5, y + 0.5)) + QPointF(1e-9, 1e-9);
            const QPoint pixel(int(std::floor(source.x())), int(std::floor(source.y())));
            if (on
                != (y <= to.bottom() && from.contains(pixel) && inside[place(pixel.x(), pixel.y())] != 0)) {
                on = !on;
                switches.push_back(x * size.height() + y);
            }
        }
    }
    return {size, switches};
}

Box Mask::bounds() const
{
    QRect covered;
    forEachStretch([&](int x, int top, int bottom) { covered |= QRect(x, top, 1, bottom - top); });
    return Box::from(covered);
}

std::vector<qint64> Mask::runs() const
{
    std::vector<qint64> lengths(m_switches.begin(), m_switches.end());
    if (lengths.empty() || lengths.back() != pixelCount(m_size))
        lengths.push_back(pixelCount(m_size));
    std::adjacent_difference(lengths.begin(), lengths.end(), lengths.begin());
    return lengths;
}

std::vector<QPolygonF> Mask::outline() const
{
    // Each stretch is a rectangle. Where two rectangles share a corner, the shape has none.
    std::vector<QPoint> leftCorners;
    forEachStretch([&](int x, int top, int bottom) {
        leftCorners.insert(leftCorners.end(), {{x, top}, {x, bottom}});
    });
    std::vector<QPoint> rightCorners = leftCorners;
    for (QPoint& corner : rightCorners)
        ++corner.rx();
    std::vector<QPoint> corners;
    std::ranges::set_symmetric_difference(
        leftCorners, rightCorners, std::back_inserter(corners),
        [](QPoint a, QPoint b) { return std::pair(a.x(), a.y()) < std::pair(b.x(), b.y()); });
    return joinCorners(corners);
}

} // namespace proofsheet

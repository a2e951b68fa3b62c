#include "model/geometry/PolygonCrossings.h"

#include <algorithm>
#include <cmath>

namespace proofsheet {
namespace {

constexpr int fineness = 5;
constexpr int columnMiddle = 2;

/// pycocotools cuts towards zero, so below zero this differs from rounding.
int roundLikePycocotools(double value)
{
    return int(std::trunc(value + 0.5));
}

QPoint onFineGrid(QPointF point)
{
    const auto snap = [](double value) {
        return std::isnan(value) ? 0 : roundLikePycocotools(std::clamp(value, -1e8, 1e8) * fineness);
    };
    return {snap(point.x()), snap(point.y())};
}

/// An edge as the steps along its longer axis, counted from the end that is lower on that axis.
class FineEdge {
public:
    FineEdge(QPoint from, QPoint to) : m_steep(std::abs(to.y() - from.y()) > std::abs(to.x() - from.x()))
    {
        if (m_steep) {
            from = from.transposed();
            to = to.transposed();
        }
        if (from.x() > to.x())
            std::swap(from, to);
        m_start = from;
        m_steps = to.x() - from.x();
        m_slope = double(to.y() - from.y()) / m_steps;
    }

    /// The smaller y of the two steps between which the edge passes from `x` to `x + 1`.
    int yAfter(int x) const
    {
        if (!m_steep)
            return std::min(across(x - m_start.x()), across(x - m_start.x() + 1));
        const auto hasPassed = [&](int step) { return m_slope > 0 ? across(step) > x : across(step) <= x; };
        int step = int(std::clamp((x + 0.5 - m_start.y()) / m_slope, 0.0, m_steps - 1.0));
        while (step > 0 && hasPassed(step))
            --step;
        while (step + 1 < m_steps && !hasPassed(step + 1))
            ++step;
        return m_start.x() + step;
    }

private:
    int across(int step) const { return roundLikePycocotools(m_start.y() + m_slope * step); }

    bool m_steep;
    QPoint m_start;
    int m_steps = 0;
    double m_slope = 0;
};

} // namespace

std::vector<quint32> polygonCrossings(const QPolygonF& polygon, QSize size)
{
    std::vector<quint32> crossings;
    if (polygon.size() < 3)
        return crossings;
    QPoint from = onFineGrid(polygon.last());
    for (const QPointF point : polygon) {
        const QPoint to = onFineGrid(point);
        const int left = std::max(0, std::min(from.x(), to.x()));
        const int right = std::max(from.x(), to.x());
        if (left < right) {
            const FineEdge edge(from, to);
            for (int column = (left + fineness - 1 - columnMiddle) / fineness;
                 column < size.width() && column * fineness + columnMiddle < right; ++column) {
                const double y = (edge.yAfter(column * fineness + columnMiddle) + 0.5) / fineness - 0.5;
                crossings.push_back(column * size.height()
                                    + int(std::ceil(std::clamp<double>(y, 0, size.height()))));
            }
        }
        from = to;
    }
    std::ranges::sort(crossings);
    return crossings;
}

} // namespace proofsheet

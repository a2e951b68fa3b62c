#pragma once

#include "model/base/Random.h"
#include "tests/support/generator/Park.h"

#include <QPainterPath>

namespace proofsheet::generator {

/// About 100 units high, standing on the origin.
struct Figure {
    std::vector<std::pair<QPainterPath, QColor>> layers;
    std::vector<QPointF> keypoints;

    void add(const QPainterPath& path, const QColor& colour) { layers.emplace_back(path, colour); }
};

Figure drawFigure(ParkClass category, Random& random);

QPainterPath disc(QPointF centre, double radius, double height = 0);
/// A thick line with round ends.
QPainterPath limb(const QPolygonF& joints, double thickness);
QPainterPath patch(const QPolygonF& corners);

QColor anyOf(std::initializer_list<QRgb> colours, Random& random);
QColor skinColour(Random& random);
QColor clothColour(Random& random);

} // namespace proofsheet::generator

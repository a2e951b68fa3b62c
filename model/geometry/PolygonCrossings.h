#pragma once

#include <QPolygonF>
#include <QSize>

#include <vector>

namespace proofsheet {

/// The sorted pixel numbers (column by column) at which the polygon's edges cross the middles of
/// the columns, rounded as pycocotools does. That walks every edge on a five times finer grid; this
/// solves for each column, so a point far outside the image costs nothing.
std::vector<quint32> polygonCrossings(const QPolygonF& polygon, QSize size);

} // namespace proofsheet

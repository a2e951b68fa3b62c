#include "model/geometry/Shape.h"

namespace proofsheet {

std::optional<Box> Shape::coveredBounds() const
{
    if (mask)
        return mask->isEmpty() ? std::nullopt : std::optional(mask->bounds());
    if (polygons.empty())
        return std::nullopt;
    QRectF bounds = polygons.front().boundingRect();
    for (const QPolygonF& polygon : std::span(polygons).subspan(1))
        bounds |= polygon.boundingRect();
    return Box::from(bounds);
}

void Shape::movePoints(const QTransform& transform)
{
    for (auto* paths : {&polygons, &lines}) {
        for (QPolygonF& path : *paths)
            path = transform.map(path);
    }
    for (Keypoint& keypoint : keypoints) {
        if (keypoint.isLabelled())
            keypoint.position = transform.map(keypoint.position);
    }
    for (Part& part : parts)
        part.box = Box::from(transform.mapRect(part.box.rect()));
    turnedBox = transform.map(turnedBox);
}

std::optional<Box> Shape::keypointBounds() const
{
    QPolygonF points;
    for (const Keypoint& keypoint : keypoints) {
        if (keypoint.isLabelled())
            points << keypoint.position;
    }
    return points.isEmpty() ? std::nullopt : std::optional(Box::from(points.boundingRect()));
}

} // namespace proofsheet

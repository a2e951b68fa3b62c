#include "model/transforms/TransformScene.h"

#include <QRegularExpression>

namespace proofsheet {
namespace {

/// Sutherland and Hodgman's clipping, one side of the frame at a time.
QPolygonF clippedRing(QPolygonF ring, const QRectF& frame)
{
    if (frame.contains(ring.boundingRect()))
        return ring;
    for (int side = 0; side < 4 && !ring.isEmpty(); ++side) {
        const auto depth = [&](QPointF point) {
            return std::array{point.x(), point.y(), frame.width() - point.x(),
                              frame.height() - point.y()}[side];
        };
        QPolygonF kept;
        QPointF previous = ring.last();
        for (const QPointF point : std::as_const(ring)) {
            if (depth(previous) * depth(point) < 0)
                kept << previous + (point - previous) * (depth(previous) / (depth(previous) - depth(point)));
            if (depth(point) >= 0)
                kept << point;
            previous = point;
        }
        ring = std::move(kept);
    }
    return ring;
}

void clipRings(std::vector<QPolygonF>& rings, const QRectF& frame)
{
    for (QPolygonF& ring : rings)
        ring = clippedRing(ring, frame);
    std::erase_if(rings,
                  [](const QPolygonF& ring) { return ring.size() < 3 || ring.boundingRect().isEmpty(); });
}

void moveOutline(std::vector<QPolygonF>& outline, const QTransform& transform, const QRectF& frame)
{
    for (QPolygonF& ring : outline)
        ring = transform.map(ring);
    clipRings(outline, frame);
}

void mirrorKeypoints(std::vector<Keypoint>& keypoints, const Category& category)
{
    const std::vector<int> mirrored = keypoints.empty() ? std::vector<int>() : mirroredKeypoints(category);
    if (mirrored.size() != keypoints.size())
        return;
    const std::vector<Keypoint> before = keypoints;
    for (size_t i = 0; i < keypoints.size(); ++i)
        keypoints[i] = before[mirrored[i]];
}

void clipShape(Shape& shape, const QRectF& frame)
{
    clipRings(shape.polygons, frame);
    for (Keypoint& keypoint : shape.keypoints) {
        if (keypoint.isLabelled() && !frame.adjusted(-1e-6, -1e-6, 1e-6, 1e-6).contains(keypoint.position)) {
            keypoint.visibility = Keypoint::Unlabelled;
            keypoint.leftFrame = true;
        }
    }
    for (Part& part : shape.parts)
        part.box = Box::from(part.box.rect() & frame);
    std::erase_if(shape.parts, [](const Part& part) { return !part.box.isProper(); });
}

/// After a turn, the box of the turned corners is too loose wherever the shape is known.
std::optional<Box> tightBounds(const SceneObject& object)
{
    if (object.shape.coversPixels() || object.outline.empty())
        return object.shape.turnedBox.isEmpty() ? object.shape.coveredBounds()
                                                : Box::from(object.shape.turnedBox.boundingRect());
    return Shape{.polygons = object.outline}.coveredBounds();
}

} // namespace

std::vector<int> mirroredKeypoints(const Category& category)
{
    if (!category.mirroredKeypoints.empty())
        return category.mirroredKeypoints;
    QStringList names;
    for (const QString& name : category.keypointNames)
        names.append(name.toLower());
    std::vector<int> mirrored(names.size());
    std::iota(mirrored.begin(), mirrored.end(), 0);
    for (qsizetype left = 0; left < names.size(); ++left) {
        static const std::array<std::pair<QRegularExpression, QString>, 4> spellings{
            {{QRegularExpression(u"left"_s), u"right"_s},
             {QRegularExpression(u"^l"_s), u"r"_s},
             {QRegularExpression(u"l$"_s), u"r"_s},
             {QRegularExpression(u"_l_"_s), u"_r_"_s}}};
        for (const auto& [leftSide, rightSide] : spellings) {
            const QString opposite = QString(names[left]).replace(leftSide, rightSide);
            if (const qsizetype right = names.indexOf(opposite); right >= 0 && opposite != names[left]) {
                std::swap(mirrored[left], mirrored[right]);
                break;
            }
        }
    }
    return mirrored;
}

bool transformObject(SceneObject& object, const op::Operation& operation, QSize size,
                     const Category& category, bool isDraft)
{
    const QTransform transform = op::transformOf(operation, size);
    const QSize after = op::sizeAfter(operation, size);
    const QRectF frame(QPointF(), after);
    Shape& shape = object.shape;
    const auto isVisible = [&] { return !object.outline.empty() || shape.coveredBounds(); };
    const bool coveredPixels = shape.coversPixels() || !object.outline.empty();
    const bool canLeave = object.box && !frame.contains(transform.mapRect(object.box->rect())) && isVisible();

    shape.movePoints(transform);
    clipShape(shape, frame);
    moveOutline(object.outline, transform, frame);
    if (shape.mask)
        shape.mask = isDraft ? std::nullopt : std::optional(shape.mask->transformed(transform, after));
    if (const auto* flip = std::get_if<op::Flip>(&operation); flip && flip->direction == Qt::Horizontal)
        mirrorKeypoints(shape.keypoints, category);

    if (!object.box)
        return isVisible() || shape.keypointBounds() || !shape.lines.empty();
    // What is left of a box whose shape is gone would label the background.
    if (!object.box->isFinite() || (canLeave && !isVisible()))
        return false;
    QRectF moved = transform.mapRect(object.box->rect());
    if (transform.isRotating() && (coveredPixels || !shape.turnedBox.isEmpty()))
        moved = tightBounds(object).value_or(Box{-1, -1, 0, 0}).rect();
    // A box without area stays as long as it is in the picture: losing it is no work of the transform.
    const bool wasProper = object.box->isProper();
    object.box = Box::from(wasProper ? moved & frame : moved);
    return wasProper ? object.box->isProper() : frame.contains(moved.center());
}

Result<Scene> transformScene(const Scene& scene, const Transform& transform, const Dataset& dataset,
                             const PixelRequest& request)
{
    const Result<op::Plan> plan = transform.planFor(dataset, scene.sample, scene.size);
    if (!plan)
        return fail(plan.error());
    const bool isDraft = request.draftSide > 0;
    Scene result = scene;
    for (SceneObject& object : result.objects) {
        if (!isDraft || !object.shape.mask)
            object.outline.clear();
    }
    for (const op::Operation& operation : *plan) {
        if (!op::movesPixels(operation))
            continue;
        std::vector<SceneObject> kept;
        for (SceneObject& object : result.objects) {
            if (transformObject(object, operation, result.size, dataset.categories[object.category], isDraft))
                kept.push_back(std::move(object));
        }
        result.objects = std::move(kept);
        const QTransform moves = op::transformOf(operation, result.size);
        result.size = op::sizeAfter(operation, result.size);
        for (auto& [region, outline] : result.regions) {
            moveOutline(outline, moves, {QPointF(), result.size});
            region.mask = isDraft ? Mask() : region.mask.transformed(moves, result.size);
        }
    }
    if (!scene.pixels.isNull()) {
        TransformedPixels pixels = transformPixels(scene.pixels, scene.size, *plan, request);
        result.pixels = std::move(pixels.picture);
        if (pixels.tensor)
            result.tensor = std::make_shared<const Tensor>(std::move(*pixels.tensor));
    }
    return result;
}

} // namespace proofsheet

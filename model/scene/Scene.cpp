#include "model/scene/Scene.h"

#include "model/evaluation/Predictions.h"
#include "model/images/ImageFinder.h"

namespace proofsheet {
namespace {

void loadPixels(Scene& scene, const Dataset& dataset, const SceneRequest& request)
{
    const Result<FilePtr> file = openImage(dataset, scene.sample);
    if (!file) {
        scene.imageProblem = file.error();
        return;
    }
    scene.imagePath = (*file)->path();
    scene.fileSize = (*file)->size();
    Result<Picture> picture = readWhole(**file).and_then([&](const QByteArray& bytes) {
        return decodeImage(bytes, {request.fit, scene.size, dataset.exifFrame});
    });
    if (!picture) {
        scene.imageProblem = Error{picture.error().message, scene.imagePath, picture.error().code};
        return;
    }
    scene.pixels = std::move(picture->pixels);
    scene.size = picture->size;
    scene.header = picture->header;
    if (!picture->damage.isEmpty())
        scene.imageProblem = Error{phrase("the image is damaged (%1)", picture->damage), scene.imagePath};
}

void loadObjects(Scene& scene, const Dataset& holder, Row firstRow)
{
    const ObjectTable& objects = holder.objects;
    const RowRange rows = objects.ofSample[scene.sample];
    Result<SampleShapes> shapes = holder.shapes(scene.sample, scene.size);
    if (!shapes) {
        scene.shapeProblem = shapes.error();
        shapes = SampleShapes{std::vector<Shape>(rows.size())};
    }
    for (const Row row : rows) {
        const bool isFractional = holder.isFractional && !scene.size.isEmpty();
        scene.objects.push_back(
            {.row = firstRow + row,
             .category = objects.category[row],
             .box = isFractional ? objects.fractionalBox[row].scaled(scene.size) : objects.boxOf(row),
             .shape = std::move(shapes->objects[row - rows.first]),
             .crowd = objects.has(row, ObjectTable::Crowd),
             .derivedBox = objects.has(row, ObjectTable::DerivedBox)});
    }
    for (Region& region : shapes->regions)
        scene.regions.push_back({std::move(region)});
}

void loadPredictions(Scene& scene, const Snapshot& snapshot)
{
    const size_t truths = scene.objects.size();
    loadObjects(scene, snapshot.predictions->dataset, snapshot.truthCount());
    for (SceneObject& object : std::span(scene.objects).subspan(truths))
        object.score = snapshot.predictions->scores[object.row - snapshot.truthCount()];
}

/// A canvas for the annotations of a sample that has neither an image nor a usable size.
QSize sizeAround(const std::vector<SceneObject>& objects)
{
    QSizeF size(320, 240);
    for (const SceneObject& object : objects)
        size = size.expandedTo({object.extent().right() * 1.05, object.extent().bottom() * 1.05});
    return size.boundedTo({8192, 8192}).toSize();
}

} // namespace

QRectF SceneObject::extent() const
{
    if (box && box->isFinite())
        return box->rect().normalized();
    return shape.coveredBounds().value_or(shape.keypointBounds().value_or(Box{})).rect();
}

const SceneObject* Scene::object(Row row) const
{
    const auto found = std::ranges::find(objects, row, &SceneObject::row);
    return found == objects.end() ? nullptr : &*found;
}

qint64 Scene::bytes() const
{
    const auto ringBytes = [](const std::vector<QPolygonF>& rings) {
        qint64 total = 0;
        for (const QPolygonF& ring : rings)
            total += qint64(sizeof(QPointF)) * (ring.capacity() + 2);
        return total;
    };
    qint64 total = qint64(sizeof(Scene)) + pixels.sizeInBytes();
    for (const SceneObject& object : objects) {
        total += qint64(sizeof(SceneObject) + object.shape.keypoints.size() * sizeof(Keypoint)
                        + (object.shape.mask ? object.shape.mask->bytes() : 0));
        total += ringBytes(object.outline) + ringBytes(object.shape.polygons);
    }
    for (const SceneRegion& region : regions)
        total += qint64(region.region.mask.bytes()) + ringBytes(region.outline);
    return total;
}

void Scene::traceOutlines(bool polygonsToo)
{
    for (SceneObject& object : objects) {
        object.outline =
            object.shape.mask || polygonsToo ? object.shape.pixels(size).outline() : std::vector<QPolygonF>();
    }
    for (SceneRegion& region : regions)
        region.outline = region.region.mask.outline();
}

Scene loadScene(const Snapshot& snapshot, Row sample, const SceneRequest& request)
{
    const Dataset& dataset = *snapshot.dataset;
    const QSize declared = dataset.samples.imageSize[sample];
    Scene scene{.sample = sample, .size = request.knownSize.isEmpty() ? declared : request.knownSize};
    if (request.withPixels)
        loadPixels(scene, dataset, request);
    if (dataset.needsDeclaredSize && scene.size != declared) {
        scene.shapeProblem = Error{phrase("the coordinates are for %1 × %2 pixels and do not fit this image",
                                          declared.width(), declared.height())};
        return scene;
    }
    if (dataset.isFractional && scene.size.isEmpty() && request.withPixels)
        scene.size = sizeAround({});
    loadObjects(scene, dataset, 0);
    if (snapshot.predictions)
        loadPredictions(scene, snapshot);
    if (request.withPixels && (scene.size.isEmpty() || pixelCount(scene.size) > mostPixels))
        scene.size = sizeAround(scene.objects);
    if (request.withOutlines)
        scene.traceOutlines(request.fit.isEmpty());
    return scene;
}

} // namespace proofsheet

#pragma once

#include "model/dataset/Snapshot.h"
#include "model/images/Decode.h"

namespace proofsheet {

struct Tensor;

struct SceneObject {
    /// As Snapshot numbers objects.
    Row row = noRow;
    int category = 0;
    std::optional<Box> box;
    Shape shape;
    /// The edges of the mask's pixels; empty for polygons that were not asked for exactly.
    std::vector<QPolygonF> outline;
    bool crowd = false;
    bool derivedBox = false;
    /// Set for a prediction.
    std::optional<double> score;

    /// The box, or else whatever the shape covers.
    QRectF extent() const;
};

struct SceneRegion {
    Region region;
    std::vector<QPolygonF> outline;
};

/// One sample made concrete. Coordinates refer to `size`, whatever the size of `pixels`.
struct Scene {
    Row sample = noRow;
    QSize size;
    /// Null when the image could not be read.
    QImage pixels;
    /// Only after a transform that was asked for it.
    std::shared_ptr<const Tensor> tensor;
    std::vector<SceneObject> objects;
    std::vector<SceneRegion> regions;

    QString imagePath;
    qint64 fileSize = 0;
    ImageHeader header;
    /// Why the pixels are absent or incomplete.
    std::optional<Error> imageProblem;
    /// Why annotations are absent.
    std::optional<Error> shapeProblem;

    const SceneObject* object(Row row) const;
    qint64 bytes() const;
    /// Gives every mask its outline, and with `polygonsToo` every polygon the outline of its exact pixels.
    void traceOutlines(bool polygonsToo);
};

using ScenePtr = std::shared_ptr<const Scene>;

struct SceneRequest {
    /// Enough pixels to fill this; when empty, all of them, and polygons with their exact pixels.
    QSize fit;

    bool withPixels = true;
    bool withOutlines = true;
    /// The image's real size, for a scene without pixels; else the declared one counts.
    QSize knownSize;
};

/// Never fails: what cannot be read is left out, and the scene says why.
Scene loadScene(const Snapshot& snapshot, Row sample, const SceneRequest& request = {});

} // namespace proofsheet

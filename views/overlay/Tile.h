#pragma once

#include "model/transforms/TransformScene.h"
#include "views/overlay/OverlayStyle.h"

namespace proofsheet {

/// A sample, or a crop around one of its objects.
struct TileSubject {
    Row sample = noRow;
    Row object = noRow;

    bool operator==(const TileSubject&) const = default;
    friend size_t qHash(TileSubject subject, size_t seed = 0)
    {
        return qHashMulti(seed, subject.sample, subject.object);
    }
};

/// Everything else that a tile depends on.
struct TileLook {
    QSize size;
    double pixelRatio = 1;
    OverlayStyle style;
    Transform transform;

    bool operator==(const TileLook&) const = default;
};

/// The longer side to decode at. It is a power of two, so that a scene serves many sizes of tile.
int decodeSideFor(TileSubject subject, const TileLook& look);

/// Transparent around the picture. The scene may have reduced pixels.
QImage renderTile(const Scene& source, Row object, const TileLook& look);
/// Loads the scene too.
QImage renderTile(TileSubject subject, const TileLook& look);

/// The object with some of what is around it.
QRectF contextAround(const QRectF& extent);

/// `part` of the image, as large as fits in the middle of `view`.
QTransform fitInto(const QRectF& part, const QRectF& view);

} // namespace proofsheet

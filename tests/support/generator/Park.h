#pragma once

#include "model/geometry/Shape.h"

#include <QImage>

namespace proofsheet::generator {

enum ParkClass { Person, Dog, Car, Tree, Kite, Ball, Bird };
inline constexpr std::array parkClassNames{"person", "dog", "car", "tree", "kite", "ball", "bird"};

struct ParkObject {
    ParkClass category = Person;
    std::vector<QPolygonF> polygons;
    /// COCO's seventeen, for a person.
    std::vector<Keypoint> keypoints;
    bool isCrowd = false;

    QRectF bounds() const;
};

struct Park {
    QImage picture;
    std::vector<ParkObject> objects;
    QString caption;
};

/// The same seed always gives the same scene.
Park drawPark(quint64 seed, QSize size);

/// With grain, so that it is as large and as slow to decode as a photo.
QImage photoLike(quint64 seed, QSize size);

} // namespace proofsheet::generator

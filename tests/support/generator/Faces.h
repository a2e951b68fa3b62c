#pragma once

#include <QImage>
#include <QSet>

namespace proofsheet::generator {

/// In CelebA's aligned frame of 178 × 218.
struct Face {
    QImage picture;
    /// The names of those that hold.
    QSet<QString> attributes;
    std::array<QPoint, 5> landmarks;
    QRect box;
};

/// One identity keeps its features from seed to seed.
Face drawFace(quint64 identity, quint64 seed);

/// CelebA's forty, in their order.
QStringList faceAttributeNames();

} // namespace proofsheet::generator

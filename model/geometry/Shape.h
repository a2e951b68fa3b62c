#pragma once

#include "model/geometry/Mask.h"

#include <QString>
#include <QTransform>

namespace proofsheet {

struct Keypoint {
    /// COCO's numbering.
    enum Visibility { Unlabelled = 0, Hidden = 1, Visible = 2 };

    QPointF position;
    int visibility = Unlabelled;
    /// A transform has taken it out of the picture.
    bool leftFrame = false;

    bool isLabelled() const { return visibility > Unlabelled; }
};

/// A named box inside an object, such as a VOC person's head.
struct Part {
    QString name;
    Box box;
};

/// What could not be used of a shape, as the id of the check that reports it and a sentence.
struct ShapeFault {
    const char* check;
    QString message;
};

/// All of an object's geometry beyond its box. Most of it stays in the source until it is needed.
struct Shape {
    /// To be united; never holes.
    std::vector<QPolygonF> polygons;
    std::optional<Mask> mask;
    /// Open lines, which cover no pixels.
    std::vector<QPolygonF> lines;
    std::vector<Keypoint> keypoints;
    std::vector<Part> parts;
    /// The corners, when the object's box is the upright bounds of a turned one.
    QPolygonF turnedBox;
    std::vector<ShapeFault> faults;

    /// From COCO's x1, y1, x2, y2, …. Numbers that make no polygon become a fault.
    void addPolygon(std::span<const double> numbers);
    /// From COCO's [height, width] and counts. Runs that do not fit the size become a fault.
    void setRunLengths(std::span<const double> size, const std::optional<std::vector<qint64>>& runs);
    /// Nothing when one of the numbers cannot be the length of a run.
    static std::optional<std::vector<qint64>> wholeRuns(std::span<const double> numbers);

    bool coversPixels() const { return mask || !polygons.empty(); }
    Mask pixels(QSize imageSize) const { return mask ? *mask : Mask::fromPolygons(imageSize, polygons); }
    /// Of the mask or the polygons.
    std::optional<Box> coveredBounds() const;
    std::optional<Box> keypointBounds() const;
    /// Everything but the mask.
    void movePoints(const QTransform& transform);
};

/// Pixels of one class that belong to no single object, as in VOC's class masks.
struct Region {
    static constexpr int voidCategory = -1;

    int category = voidCategory;
    Mask mask;
};

} // namespace proofsheet

#include "model/checks/Check.h"

namespace proofsheet {
namespace {

void checkMaskSize(CheckRun& run, Row object, const Shape& shape)
{
    if (!shape.mask)
        return;
    if (const QSize image = run.imageSizeOf(object), mask = shape.mask->size();
        !image.isEmpty() && mask != image) {
        run.reportObject(object, phrase("the mask is %1 × %2, but the image is %3 × %4", mask.width(),
                                        mask.height(), image.width(), image.height()));
    }
}

void checkMaskAgainstBox(CheckRun& run, Row object, const Shape& shape)
{
    // On a small object, rounding alone moves the IoU a long way.
    constexpr double roundingPixels = 4;
    const Box& box = run.objects.box[object];
    const std::optional<Box> bounds =
        shape.faults.empty() && box.isProper() ? shape.coveredBounds() : std::nullopt;
    if (!bounds)
        return;
    const double shift =
        std::max({std::abs(box.x - bounds->x), std::abs(box.y - bounds->y),
                  std::abs(box.right() - bounds->right()), std::abs(box.bottom() - bounds->bottom())});
    const double overlap = intersectionOverUnion(box, *bounds);
    if (shift > roundingPixels && overlap < run.threshold && run.hasTrustedBox(object))
        run.reportObject(
            object,
            phrase("the %1 box and the bounds of its mask have an IoU of %2", run.className(object), overlap),
            -overlap);
}

double enclosedArea(const std::vector<QPolygonF>& polygons)
{
    double total = 0;
    for (const QPolygonF& polygon : polygons) {
        double doubled = 0;
        QPointF previous = polygon.last();
        for (const QPointF point : polygon) {
            doubled += previous.x() * point.y() - point.x() * previous.y();
            previous = point;
        }
        total += std::abs(doubled) / 2;
    }
    return total;
}

void checkArea(CheckRun& run, Row object, const Shape& shape)
{
    constexpr double roundingArea = 16;
    const double declared = run.objects.declaredArea[object];
    const Box& box = run.objects.box[object];
    const auto differs = [&](double real) {
        return std::abs(declared - real) > std::max(roundingArea, run.threshold * std::max(declared, real));
    };
    if (std::isnan(declared) || !shape.faults.empty() || !box.isProper())
        return;
    if (!shape.coversPixels()) {
        // It may be the area of a mask that was left out, so only the impossible counts.
        const bool isImpossible = declared > box.area() || declared < box.area() / 100;
        if (isImpossible && differs(box.area()) && !run.objects.has(object, ObjectTable::HasMask)
            && !run.objects.has(object, ObjectTable::DerivedBox) && run.hasTrustedBox(object))
            run.reportObject(object, phrase("the %1's area is given as %2, but its box covers %3",
                                            run.className(object), declared, box.area()));
        return;
    }
    // Many tools write the box's area on purpose. Polygons can overlap, so their pixels have the last word.
    if ((!shape.mask && !differs(enclosedArea(shape.polygons))) || !differs(box.area()))
        return;
    const QSize image = run.imageSizeOf(object);
    const double real =
        !shape.mask && image.isEmpty() ? enclosedArea(shape.polygons) : double(shape.pixels(image).area());
    if (differs(real) && run.hasTrustedBox(object)) {
        run.reportObject(object,
                         phrase("the %1's area is given as %2, but its mask covers %3", run.className(object),
                                declared, real),
                         std::abs(std::log((std::abs(declared) + 1) / (real + 1))));
    }
}

const QStringList& keypointNamesOf(const CheckRun& run, Row object)
{
    return run.dataset.categories[run.objects.category[object]].keypointNames;
}

void checkKeypointCount(CheckRun& run, Row object, const Shape& shape)
{
    if (shape.keypoints.empty())
        return;
    if (const qsizetype expected = keypointNamesOf(run, object).size();
        expected > 0 && qsizetype(shape.keypoints.size()) != expected)
        run.reportObject(object, phrase("it has %1, but the class %2 names %3",
                                        counted(qint64(shape.keypoints.size()), "keypoint"),
                                        run.className(object), expected));
}

void checkKeypointsInside(CheckRun& run, Row object, const Shape& shape)
{
    const QSize image = shape.keypoints.empty() ? QSize() : run.imageSizeOf(object);
    QStringList outside;
    double worst = 0;
    for (qsizetype i = 0; !image.isEmpty() && i < qsizetype(shape.keypoints.size()); ++i) {
        const QPointF point = shape.keypoints[i].position;
        const double excess =
            std::max({-point.x(), -point.y(), point.x() - image.width(), point.y() - image.height()});
        if (shape.keypoints[i].isLabelled() && excess > run.threshold) {
            outside.append(keypointNamesOf(run, object).value(i, phrase("keypoint %1", i + 1)));
            worst = std::max(worst, excess);
        }
    }
    if (!outside.isEmpty())
        run.reportObject(object, phrase("%1 px outside the image: %2", worst, listed(outside, 3)), worst);
}

/// For CelebA's five landmarks, whose left is the left of the picture.
void checkLandmarkOrder(CheckRun& run, Row object, const Shape& shape)
{
    const std::vector<Keypoint>& points = shape.keypoints;
    if (points.size() != 5 || keypointNamesOf(run, object).value(0) != "lefteye"_L1
        || !std::ranges::all_of(points, &Keypoint::isLabelled))
        return;
    if (points[3].position.y() + points[4].position.y() < points[0].position.y() + points[1].position.y())
        run.reportObject(object, u"the mouth is above the eyes"_s, 1);
    else if (points[0].position.x() > points[1].position.x())
        run.reportObject(object, u"the eyes are swapped: lefteye is to the right of righteye"_s);
}

} // namespace

std::vector<Check> shapeChecks()
{
    using enum Severity;
    return {
        {"polygon-invalid", Error, "Broken polygons",
         "pycocotools raises an error, or reads four numbers as a box."},
        {"mask-invalid", Error, "Broken masks", "Decoding fails, or gives a mask of the wrong shape.",
         nullptr, checkMaskSize},
        {"keypoint-count", Error, "Wrong number of keypoints",
         "Batches cannot be stacked, or the wrong people are ignored in scoring.", nullptr,
         checkKeypointCount},
        {"mask-box-mismatch",
         Warning,
         "Mask and box disagree",
         "The mask is cropped to the wrong region in training.",
         nullptr,
         checkMaskAgainstBox,
         {0.7, 1, "IoU of the box with the mask's bounds, when an edge is over 4 pixels off"}},
        {"area-mismatch",
         Warning,
         "Wrong area",
         "The object is scored in the wrong size class, and keypoints with the wrong tolerance.",
         nullptr,
         checkArea,
         {0.25, 1, "difference as a share of the larger area, when over 16 pixels"}},
        {"keypoint-outside",
         Warning,
         "Keypoints outside the image",
         "Their heat map is empty, or its index is out of range.",
         nullptr,
         checkKeypointsInside,
         {1, 1e6, "pixels beyond the edge"}},
        {"landmark-order", Warning, "Landmarks in the wrong order",
         "Alignment mirrors the face or turns it over.", nullptr, checkLandmarkOrder},
    };
}

} // namespace proofsheet

#include "model/geometry/Shape.h"

#include "model/base/Phrase.h"

#include <numeric>

namespace proofsheet {

void Shape::addPolygon(std::span<const double> numbers)
{
    if (numbers.size() < 6 || numbers.size() % 2 != 0) {
        faults.push_back({"polygon-invalid", phrase("a polygon has %1; it needs at least three x, y pairs",
                                                    counted(qint64(numbers.size()), "number"))});
    } else if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); })) {
        faults.push_back({"polygon-invalid", u"a polygon has a value that is not a finite number"_s});
    } else {
        for (QPointF& point : polygons.emplace_back(qsizetype(numbers.size() / 2))) {
            point = {numbers[0], numbers[1]};
            numbers = numbers.subspan(2);
        }
    }
}

std::optional<std::vector<qint64>> Shape::wholeRuns(std::span<const double> numbers)
{
    if (!std::ranges::all_of(numbers,
                             [](double number) { return number >= 0 && number <= double(mostPixels); }))
        return std::nullopt;
    return std::vector<qint64>(numbers.begin(), numbers.end());
}

void Shape::setRunLengths(std::span<const double> size, const std::optional<std::vector<qint64>>& runs)
{
    const bool isPossible =
        size.size() == 2 && size[0] >= 1 && size[1] >= 1 && size[0] * size[1] <= double(mostPixels);
    if (!isPossible) {
        faults.push_back(
            {"mask-invalid",
             phrase("the mask's size is missing, or more than the limit of %1 pixels", mostPixels)});
        return;
    }
    const QSize pixels{int(size[1]), int(size[0])};
    mask = runs ? Mask::fromRuns(pixels, *runs) : std::nullopt;
    if (!mask) {
        faults.push_back(
            {"mask-invalid", !runs ? u"the mask has no readable counts"_s
                                   : phrase("the mask's runs cover %1 pixels, but its size of %2 × %3 has %4",
                                            std::reduce(runs->begin(), runs->end()), pixels.width(),
                                            pixels.height(), pixelCount(pixels))});
    }
}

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

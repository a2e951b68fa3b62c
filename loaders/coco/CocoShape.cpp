#include "loaders/coco/CocoShape.h"

#include "loaders/json/Values.h"
#include "model/geometry/RunText.h"

namespace proofsheet::coco {
namespace {

double numberOrMissing(json::Value value)
{
    return json::number(value).value_or(missingNumber);
}

[[gnu::flatten]] std::vector<double>& numbersOf(json::Value value)
{
    thread_local std::vector<double> numbers;
    numbers.clear();
    json::forEachElement(value, [](json::Value element) { numbers.push_back(numberOrMissing(element)); });
    return numbers;
}

void readPolygons(Shape& shape, json::Value value)
{
    std::vector<double> flat;
    json::forEachElement(value, [&](json::Value element) {
        if (*element.raw_json_token().data() == '[')
            shape.addPolygon(numbersOf(element));
        else
            flat.push_back(numberOrMissing(element));
    });
    if (!flat.empty())
        shape.addPolygon(flat);
}

void readRunLengths(Shape& shape, json::Value value)
{
    std::vector<double> size;
    std::optional<std::vector<qint64>> runs;
    json::forEachMember(value, [&](std::string_view key, json::Value member) {
        if (key == "size")
            size = numbersOf(member);
        else if (key == "counts")
            runs = member.type() == json::Type::string ? decodeRuns(member.get_string())
                                                       : Shape::wholeRuns(numbersOf(member));
        else
            json::validate(member);
    });
    shape.setRunLengths(size, runs);
}

void readKeypoints(Shape& shape, json::Value value)
{
    const std::vector<double>& numbers = numbersOf(value);
    if (numbers.size() % 3 != 0) {
        shape.faults.push_back({"keypoint-count", phrase("its keypoints are %1, not x, y, visibility triples",
                                                         counted(qint64(numbers.size()), "number"))});
        return;
    }
    shape.keypoints.resize(numbers.size() / 3);
    bool allFinite = true;
    for (size_t i = 0; i < shape.keypoints.size(); ++i) {
        const double* triple = &numbers[3 * i];
        // Some files put a confidence where the visibility belongs.
        if (std::isfinite(triple[0] + triple[1] + triple[2]))
            shape.keypoints[i] = {{triple[0], triple[1]}, int(std::ceil(std::clamp(triple[2], 0.0, 2.0)))};
        else
            allFinite = false;
    }
    if (!allFinite)
        shape.faults.push_back({"record-invalid", u"a keypoint is not a finite number"_s});
}

} // namespace

Shape readShape(std::string_view record)
{
    Shape shape;
    std::optional<double> declaredKeypoints;
    const auto readMember = [&](std::string_view key, json::Value value) {
        if (key == "keypoints")
            readKeypoints(shape, value);
        else if (key == "num_keypoints")
            declaredKeypoints = json::number(value);
        else if (key != "segmentation" || json::isEmpty(value))
            json::validate(value);
        else if (value.type() == json::Type::object)
            readRunLengths(shape, value);
        else if (value.type() == json::Type::array)
            readPolygons(shape, value);
        else
            shape.faults.push_back(
                {"polygon-invalid", u"its segmentation is neither polygons nor run lengths"_s});
    };
    if (const auto broken =
            json::parse(record, [&](json::Value value) { json::forEachMember(value, readMember); }))
        return Shape{.faults = {{"record-invalid", *broken}}};
    const qint64 labelled = std::ranges::count_if(shape.keypoints, &Keypoint::isLabelled);
    if (declaredKeypoints && !shape.keypoints.empty() && *declaredKeypoints != double(labelled))
        shape.faults.push_back({"keypoint-count", phrase("num_keypoints is %1, but %2 are labelled",
                                                         *declaredKeypoints, labelled)});
    return shape;
}

} // namespace proofsheet::coco

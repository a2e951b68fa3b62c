#include "tests/support/generator/Files.h"
#include "tests/support/generator/Park.h"
#include "tests/support/generator/Samples.h"

#include "model/base/Random.h"

#include <QPainter>
#include <nlohmann/json.hpp>

namespace proofsheet::generator {
namespace {

using Json = nlohmann::ordered_json;

const char* splitOf(int image)
{
    return std::array{"train", "train", "val", "train", "val", "test"}[image % 6];
}

QSize sizeOf(int image)
{
    return image % 7 == 3 ? QSize(600, 450) : QSize(640, 428);
}

double tenths(double number)
{
    return std::round(number * 10) / 10;
}

Json boxOf(const QRectF& rect)
{
    return {tenths(rect.x()), tenths(rect.y()), tenths(rect.width()), tenths(rect.height())};
}

Json categories(bool onlyPeople)
{
    Json list = Json::array();
    for (size_t place = 0; place < (onlyPeople ? 1 : parkClassNames.size()); ++place)
        list.push_back({{"id", place + 1}, {"name", parkClassNames[place]}});
    if (!onlyPeople)
        return list;
    list[0]["keypoints"] = {"nose"};
    for (const std::string joint : {"eye", "ear", "shoulder", "elbow", "wrist", "hip", "knee", "ankle"}) {
        for (const char* side : {"left_", "right_"})
            list[0]["keypoints"].push_back(side + joint);
    }
    list[0]["skeleton"] = Json::parse("[[16,14],[14,12],[17,15],[15,13],[12,13],[6,12],[7,13],[6,7],[6,8],[7,"
                                      "9],[8,10],[9,11],[2,3],[1,2],[1,3],[2,4],[3,5],[4,6],[5,7]]");
    return list;
}

Json annotationOf(const ParkObject& object, int image, int id)
{
    const Mask mask = Mask::fromPolygons(sizeOf(image), object.polygons);
    Json segmentation = Json::array();
    for (const QPolygonF& polygon : object.polygons) {
        Json& ring = segmentation.emplace_back(Json::array());
        for (const QPointF point : polygon)
            ring.insert(ring.end(), {point.x(), point.y()});
    }
    if (object.isCrowd)
        segmentation = {{"size", {mask.size().height(), mask.size().width()}}, {"counts", mask.runs()}};
    return {{"id", id},
            {"image_id", image + 1},
            {"category_id", object.category + 1},
            {"bbox", boxOf(object.bounds())},
            {"area", mask.area()},
            {"iscrowd", int(object.isCrowd)},
            {"segmentation", segmentation}};
}

Json withKeypoints(Json annotation, const ParkObject& object)
{
    for (const Keypoint& point : object.keypoints) {
        for (const int number : {int(point.position.x()), int(point.position.y()), point.visibility})
            annotation["keypoints"].push_back(number);
    }
    annotation["num_keypoints"] = std::ranges::count_if(object.keypoints, &Keypoint::isLabelled);
    return annotation;
}

/// One of each, in the annotations of one image. The first object that is not a person takes the fault.
void plantFault(int image, Json& annotations, size_t first)
{
    const auto found =
        std::find_if(annotations.begin() + qsizetype(first), annotations.end(), [](const Json& annotation) {
            return annotation["category_id"] != Person + 1 && annotation["iscrowd"] == 0;
        });
    if (found == annotations.end())
        return;
    Json copy = *found;
    copy["id"] = 9000 + image;
    if (image == 4) {
        (*found)["bbox"][2] = sizeOf(image).width() + 40 - copy["bbox"][0].get<double>();
    } else if (image == 8) {
        annotations.erase(found);
    } else if (image == 10) {
        (*found)["category_id"] = copy["category_id"] == Car + 1 ? Dog + 1 : Car + 1;
    } else if (image == 13) {
        annotations.push_back(copy);
    } else if (image == 19) {
        copy.update({{"bbox", {212, 305, 0, 14}}, {"area", 0}, {"segmentation", Json::array()}});
        annotations.push_back(copy);
    }
}

} // namespace

void writeCocoSample(const QString& folder, int images, Faults faults)
{
    constexpr int darkImage = 21;
    constexpr int leakedImage = 29;
    std::map<QString, Json> files;
    const auto file = [&](const char* kind, int image) -> Json& {
        Json& json = files[phrase("%1_%2.json", kind, splitOf(image))];
        if (json.is_null())
            json = {{"info", {{"description", "Drawn by Proofsheet's generator"}}},
                    {"images", Json::array()},
                    {"annotations", Json::array()}};
        return json;
    };
    int id = 0;
    for (int image = 0; image < images; ++image) {
        const bool isFaulty = faults == Faults::Planted;
        Park park = drawPark(isFaulty && image == leakedImage ? 1 : image, sizeOf(image));
        if (isFaulty && image == darkImage)
            QPainter(&park.picture).fillRect(park.picture.rect(), QColor(0, 0, 8, 228));
        const QString name = phrase("park_%1.jpg", padded(image + 1, 3));
        put(phrase("%1/%2/%3", folder, splitOf(image), name), park.picture, image == leakedImage ? 70 : 82);
        for (const char* kind : {"instances", "person_keypoints", "captions"})
            file(kind, image)["images"].push_back({{"id", image + 1},
                                                   {"file_name", name.toStdString()},
                                                   {"width", sizeOf(image).width()},
                                                   {"height", sizeOf(image).height()}});
        file("instances", image)["categories"] = categories(false);
        file("person_keypoints", image)["categories"] = categories(true);
        file("captions", image)["annotations"].push_back(
            {{"id", image + 1}, {"image_id", image + 1}, {"caption", park.caption.toStdString()}});

        Json& instances = file("instances", image)["annotations"];
        const size_t first = instances.size();
        for (const ParkObject& object : park.objects) {
            instances.push_back(annotationOf(object, image, ++id));
            if (object.category == Person)
                file("person_keypoints", image)["annotations"].push_back(
                    withKeypoints(instances.back(), object));
        }
        if (isFaulty)
            plantFault(image, instances, first);
    }
    for (const auto& [name, json] : files)
        put(phrase("%1/annotations/%2", folder, name), json.dump() + '\n');
}

void writeSamplePredictions(const QString& file, int images)
{
    Random random(5);
    Json results = Json::array();
    for (int image = 0; image < images; ++image) {
        if (splitOf(image) != std::string_view("val"))
            continue;
        for (const ParkObject& object : drawPark(image, sizeOf(image)).objects) {
            const QRectF box = object.bounds();
            const auto add = [&](int category, double noise, double score) {
                const auto slip = [&](double side) { return random.uniform(-noise, noise) * side; };
                const QPointF shift{slip(box.width()), slip(box.height())};
                const QPointF growth{slip(box.width()), slip(box.height())};
                results.push_back(
                    {{"image_id", image + 1},
                     {"category_id", category + 1},
                     {"bbox", boxOf(box.translated(shift).adjusted(0, 0, growth.x(), growth.y()))},
                     {"score", std::round(score * 1000) / 1000}});
            };
            if (object.isCrowd || (box.height() < 45 && random.chance(0.4)))
                continue;
            add(object.category, 0.05, random.uniform(0.72, 0.99));
            if (random.chance(0.2))
                add(random.between(Person, Ball), 0.35, random.uniform(0.05, 0.55));
        }
    }
    put(file, results.dump() + '\n');
}

} // namespace proofsheet::generator

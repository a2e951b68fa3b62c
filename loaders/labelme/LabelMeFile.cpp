#include "loaders/labelme/LabelMeFile.h"

#include "loaders/json/Values.h"
#include "model/dataset/Dataset.h"
#include "model/images/Decode.h"

#include <numbers>

namespace proofsheet::labelme {
namespace {

using Cells = std::vector<std::pair<std::string, CellValue>>;

struct RawShape {
    std::string label;
    std::string type = "polygon";
    std::string group;
    QPolygonF points;
    QByteArray mask;
    Cells attributes;
    bool hasBadPoint = false;
};

void readCells(json::Value value, Cells& cells)
{
    if (value.type() != json::Type::object)
        return;
    json::forEachMember(value, [&](std::string_view name, json::Value member) {
        if (std::optional<CellValue> cell = json::cell(member))
            cells.emplace_back(name, std::move(*cell));
    });
}

QByteArray bytesOf(json::Value value)
{
    const std::string_view text = json::text(value).value_or("");
    return {text.data(), qsizetype(text.size())};
}

RawShape readRawShape(json::Value value)
{
    RawShape shape;
    if (value.type() != json::Type::object)
        return shape;
    json::forEachMember(value, [&](std::string_view key, json::Value member) {
        if (key == "points") {
            json::forEachElement(member, [&](json::Value point) {
                std::vector<double> pair;
                json::forEachElement(point, [&](json::Value number) {
                    pair.push_back(json::number(number).value_or(missingNumber));
                });
                shape.hasBadPoint =
                    shape.hasBadPoint || pair.size() != 2 || !std::isfinite(pair[0] + pair[1]);
                if (!shape.hasBadPoint)
                    shape.points << QPointF(pair[0], pair[1]);
            });
        } else if (key == "label") {
            shape.label = json::text(member).value_or("");
        } else if (key == "shape_type") {
            shape.type = json::text(member).value_or("polygon");
        } else if (key == "group_id") {
            shape.group = json::text(member).value_or("");
        } else if (key == "mask") {
            shape.mask = bytesOf(member);
        } else if (key == "flags") {
            readCells(member, shape.attributes);
        } else if (key == "description" && !json::isEmpty(member)) {
            shape.attributes.emplace_back(key, std::string(json::text(member).value_or("")));
        }
    });
    return shape;
}

QPolygonF circleThrough(QPointF centre, QPointF rim)
{
    constexpr int corners = 64;
    const double radius = std::hypot(rim.x() - centre.x(), rim.y() - centre.y());
    QPolygonF ring;
    for (int i = 0; i < corners; ++i)
        ring << centre
                    + radius
                          * QPointF(std::cos(2 * std::numbers::pi * i / corners),
                                    std::sin(2 * std::numbers::pi * i / corners));
    return ring;
}

/// The patch's corners are both inside it.
bool addMask(Instance& instance, const RawShape& raw, QSize imageSize)
{
    const Result<QImage> patch = decodeLabelImage(QByteArray::fromBase64(raw.mask));
    if (!patch || imageSize.isEmpty() || pixelCount(imageSize) > mostPixels)
        return false;
    const std::map<int, Mask> masks =
        Mask::fromLabels(patch->size(), [&](int x, int y) { return (patch->pixel(x, y) & RGB_MASK) != 0; });
    const QPointF corner = raw.points.boundingRect().topLeft();
    if (!masks.empty())
        instance.shape.mask = masks.begin()->second.transformed(
            QTransform::fromTranslate(std::trunc(corner.x()), std::trunc(corner.y())), imageSize);
    return true;
}

/// False when the points do not suit the type.
bool addShape(Instance& instance, const RawShape& raw, QSize imageSize)
{
    Shape& shape = instance.shape;
    const QPolygonF& points = raw.points;
    QRectF bounds = points.boundingRect();
    if (raw.hasBadPoint || points.isEmpty())
        return false;
    if (raw.type == "rectangle" && points.size() >= 2) {
        instance.hasOwnBox = true;
    } else if ((raw.type == "polygon" || raw.type == "oriented_rectangle") && points.size() >= 3) {
        shape.polygons.push_back(points);
    } else if (raw.type == "circle" && points.size() == 2) {
        bounds = shape.polygons.emplace_back(circleThrough(points[0], points[1])).boundingRect();
    } else if (raw.type == "line" || raw.type == "linestrip") {
        shape.lines.push_back(points);
        return true;
    } else if (raw.type == "point" || raw.type == "points") {
        for (const QPointF point : points)
            shape.keypoints.push_back({point, Keypoint::Visible});
        return true;
    } else if (raw.type == "mask" && addMask(instance, raw, imageSize)) {
        bounds.adjust(0, 0, 1, 1);
    } else {
        return false;
    }
    instance.box = Box::from(instance.box ? instance.box->rect() | bounds : bounds);
    return true;
}

void groupShapes(const std::vector<RawShape>& shapes, Annotation& annotation)
{
    std::map<std::pair<std::string, std::string>, size_t> groups;
    for (size_t place = 0; place < shapes.size(); ++place) {
        const RawShape& raw = shapes[place];
        const auto group = raw.group.empty() ? groups.end() : groups.find({raw.label, raw.group});
        Instance alone{raw.label.empty() ? "unknown" : raw.label};
        Instance& instance = group == groups.end() ? alone : annotation.instances[group->second];
        if (!addShape(instance, raw, annotation.size)) {
            annotation.problems.append(phrase("shape %1 is not a usable %2", place + 1, raw.type.c_str()));
            continue;
        }
        instance.members.push_back(place);
        std::ranges::copy(raw.attributes, std::back_inserter(instance.attributes));
        if (group == groups.end()) {
            groups[{raw.label, raw.group}] = annotation.instances.size();
            annotation.instances.push_back(std::move(alone));
        }
    }
}

} // namespace

Result<Annotation> readAnnotation(const Source& source, const QString& path, bool withImageData)
{
    Result<TextFile> text = readText(source, path);
    if (!text)
        return fail(text.error().message, path);
    Annotation annotation{text->stamp};
    std::optional<std::vector<RawShape>> shapes;
    const auto side = [](json::Value value) {
        const double length = json::number(value).value_or(0);
        return length > 0 && length < 1e9 ? int(length) : 0;
    };
    const auto readMember = [&](std::string_view key, json::Value value) {
        if (key == "shapes") {
            json::forEachElement(value, [&list = shapes.emplace()](json::Value shape) {
                list.push_back(readRawShape(shape));
            });
        } else if (key == "imagePath") {
            annotation.imagePath = json::text(value).value_or("");
        } else if (key == "imageWidth") {
            annotation.size.setWidth(side(value));
        } else if (key == "imageHeight") {
            annotation.size.setHeight(side(value));
        } else if (key == "flags") {
            readCells(value, annotation.flags);
        } else if (key == "imageData") {
            annotation.embedsImage = !json::isEmpty(value);
            annotation.imageData = withImageData ? bytesOf(value) : QByteArray();
        }
    };
    const std::optional<QString> broken = json::parseDocument(std::move(text->utf8), [&](json::Value root) {
        if (root.type() == json::Type::object)
            json::forEachMember(root, readMember);
    });
    if (broken)
        return fail(*broken, path);
    if (!shapes)
        return fail(u"it has no \"shapes\""_s, path, Error::Code::Missing);
    groupShapes(*shapes, annotation);
    return annotation;
}

Result<Annotation> LabelMeRecords::annotationOf(const Dataset& dataset, Row sample, bool withImageData) const
{
    const SourceFile& file = dataset.files[dataset.samples.file[sample]];
    Result<Annotation> annotation = readAnnotation(*dataset.source, file.path, withImageData);
    if (!annotation || annotation->stamp != file.stamp
        || annotation->instances.size() != dataset.objects.ofSample[sample].size())
        return changedOnDisk(file.path);
    return annotation;
}

Result<SampleShapes> LabelMeRecords::shapes(const Dataset& dataset, Row sample) const
{
    return annotationOf(dataset, sample).map([](Annotation annotation) {
        SampleShapes shapes;
        for (Instance& instance : annotation.instances)
            shapes.objects.push_back(std::move(instance.shape));
        return shapes;
    });
}

Result<FilePtr> LabelMeRecords::embeddedImage(const Dataset& dataset, Row sample) const
{
    return annotationOf(dataset, sample, true).and_then([&](const Annotation& annotation) {
        return dataset.source->open(dataset.files[dataset.samples.file[sample]].path)
            .map([&](const FilePtr& file) {
                return fileInMemory(*file, QByteArray::fromBase64(annotation.imageData));
            });
    });
}

} // namespace proofsheet::labelme

#include "loaders/coco/CocoRecords.h"

#include "loaders/coco/CocoShape.h"
#include "model/base/Parallel.h"
#include "model/files/Path.h"
#include "model/images/Decode.h"

namespace proofsheet::coco {

Result<> CocoRecords::readShapes(Row file, std::span<const Row> objects, const PartVisitor& visit) const
{
    std::vector<json::Span> places;
    places.reserve(objects.size());
    for (const Row object : objects)
        places.push_back(spanIn(file, object));
    return json::readSpans(*documents[file].file, places, [&](size_t index, std::string_view text) {
        Shape shape = readShape(text);
        if (isTwinIn(file, objects[index])) {
            // The instances file wins for everything but the keypoints.
            std::erase_if(shape.faults, [](const ShapeFault& fault) {
                return fault.check != "keypoint-count"_L1 && fault.check != "record-invalid"_L1;
            });
            shape = {.keypoints = std::move(shape.keypoints), .faults = std::move(shape.faults)};
        }
        visit(objects[index], std::move(shape));
    });
}

Result<SampleShapes> CocoRecords::shapes(const Dataset& dataset, Row sample) const
{
    const RowRange rows = dataset.objects.ofSample[sample];
    SampleShapes result{std::vector<Shape>(rows.size())};
    const auto keep = [&](Row object, Shape&& part) {
        Shape& shape = result.objects[object - rows.first];
        if (part.coversPixels()) {
            shape.polygons = std::move(part.polygons);
            shape.mask = std::move(part.mask);
        }
        if (shape.keypoints.empty())
            shape.keypoints = std::move(part.keypoints);
        shape.faults.insert(shape.faults.end(), part.faults.begin(), part.faults.end());
    };
    for (const Row file : rowsUpTo(documents.size())) {
        std::vector<Row> objects;
        for (const Row object : rows) {
            if (dataset.objects.file[object] == file || isTwinIn(file, object))
                objects.push_back(object);
        }
        if (objects.empty())
            continue;
        const Result<> read = documents[file].panoptic.empty() ? readShapes(file, objects, keep)
                                                               : readSegments(dataset, sample, result);
        // Asked afterwards, so that a change during the read cannot pass for shapes.
        if (Result<> same =
                dataset.source->confirmUnchanged(dataset.files[file].path, dataset.files[file].stamp);
            !same || !read)
            return fail(same ? read.error() : same.error());
    }
    return result;
}

Result<> CocoRecords::visitShapes(const Dataset& dataset, Progress& progress, const ShapeVisitor& visit) const
{
    if (std::ranges::any_of(documents, [](const Document& document) { return !document.panoptic.empty(); }))
        return Records::visitShapes(dataset, progress, visit);

    constexpr size_t objectsPerStep = 1024;
    std::vector<std::pair<Row, std::span<const Row>>> steps;
    for (const Row file : rowsUpTo(documents.size())) {
        const std::span objects(documents[file].objects);
        for (size_t first = 0; first < objects.size(); first += objectsPerStep)
            steps.emplace_back(file,
                               objects.subspan(first, std::min(objectsPerStep, objects.size() - first)));
    }
    const Result<> read = parallelSteps(steps.size(), progress, u"Reading shapes"_s, [&](size_t step) {
        // The file's order is none of the table's, and checks compare each shape with its row.
        for (const Row object : steps[step].second) {
            __builtin_prefetch(&dataset.samples.imageSize[dataset.objects.sample[object]]);
            __builtin_prefetch(&dataset.objects.box[object]);
            __builtin_prefetch(&dataset.objects.declaredArea[object]);
            __builtin_prefetch(&dataset.objects.traits[object]);
        }
        return readShapes(steps[step].first, steps[step].second, [&](Row object, const Shape& shape) {
            visit(dataset.objects.sample[object], object, shape);
        });
    });
    return read.and_then([&] { return dataset.confirmUnchanged(); });
}

Result<QString> CocoRecords::segmentImagePath(Row file, json::Span annotation) const
{
    const File& document = *documents[file].file;
    return document.bytes(annotation.offset, annotation.length).map([&](const QByteArray& text) {
        QString name;
        json::parse(text, [&](json::Value record) {
            json::forEachMember(record, [&](std::string_view key, json::Value value) {
                if (key == "file_name")
                    name = toText(json::text(value).value_or(""));
            });
        });
        return path::join(path::join(path::parent(document.path()), path::stem(document.path()).toString()),
                          name);
    });
}

Result<> CocoRecords::readSegments(const Dataset& dataset, Row sample, SampleShapes& shapes) const
{
    const RowRange rows = dataset.objects.ofSample[sample];
    const Result<QString> picturePath = segmentImagePath(dataset.objects.file[rows.first], spans[rows.first]);
    if (!picturePath)
        return fail(picturePath.error());
    const Result<QImage> picture = dataset.source->read(*picturePath).and_then(decodeLabelImage);
    if (!picture) {
        shapes.faults.push_back({"mask-invalid", phrase("%1: %2", path::relative(*picturePath, dataset.root),
                                                        picture.error().message)});
        return {};
    }
    const QImage rgb = picture->convertToFormat(QImage::Format_RGB32);
    const auto* pixels = reinterpret_cast<const QRgb*>(rgb.constBits());
    std::map<int, Mask> masks =
        Mask::fromLabels(rgb.size(), [&, width = qsizetype(rgb.width())](int x, int y) {
            const QRgb colour = pixels[y * width + x];
            return qRed(colour) + (qGreen(colour) << 8) + (qBlue(colour) << 16);
        });
    for (const Row object : rows) {
        Shape& shape = shapes.objects[object - rows.first];
        if (const auto found = masks.find(int(dataset.objects.id[object])); found != masks.end())
            shape.mask = found->second;
        else
            shape.faults.push_back({"mask-invalid", u"no pixel of the panoptic PNG has this segment's id"_s});
    }
    return {};
}

} // namespace proofsheet::coco

#include "loaders/labelme/LabelMe.h"

#include "loaders/common/Tokens.h"
#include "loaders/export/ExportJob.h"
#include "loaders/json/Editing.h"
#include "loaders/labelme/LabelMeFile.h"
#include "model/base/Parallel.h"
#include "model/files/Path.h"
#include "model/images/Encode.h"

namespace proofsheet::labelme {
namespace {

QByteArray pointList(const QPolygonF& points)
{
    QByteArrayList pairs;
    for (const QPointF point : points)
        pairs.append(json::numberList(std::array{point.x(), point.y()}));
    return json::joined(pairs);
}

/// LabelMe's flags are true or false, and nothing else.
QByteArray flagsOf(const std::vector<Attribute>& attributes, Row row)
{
    QByteArrayList flags;
    for (const Attribute& attribute : attributes) {
        if (attribute.kind == Attribute::Kind::Flag && attribute.flags[row] != Truth::Unknown
            && attribute.name != "iscrowd"_L1)
            flags.append(json::quotedText(attribute.name) + ':' + json::spelledValue(attribute.value(row)));
    }
    return json::joined(flags, '{');
}

QByteArray patchOf(const Mask& mask, const QRect& bounds)
{
    QImage patch(bounds.size(), QImage::Format_Grayscale8);
    patch.fill(0);
    mask.forEachStretch([&](int x, int top, int bottom) {
        for (int y = top; y < bottom; ++y)
            patch.scanLine(y - bounds.y())[x - bounds.x()] = 255;
    });
    return '"' + encodePng(patch).value_or(QByteArray()).toBase64() + '"';
}

QByteArrayList shapesOf(const ExportJob& job, const SceneObject& object, qsizetype group)
{
    const Shape& shape = object.shape;
    std::vector<json::Edits> parts;
    const auto add = [&](const QByteArray& type, const QPolygonF& points) {
        parts.push_back({{"points", pointList(points)}, {"shape_type", '"' + type + '"'}});
    };
    if (shape.mask && !shape.mask->isEmpty()) {
        const QRect bounds = shape.mask->bounds().rect().toRect();
        add("mask", {bounds.topLeft(), bounds.bottomRight()});
        parts.back().emplace_back("mask", patchOf(*shape.mask, bounds));
    }
    for (const QPolygonF& polygon : shape.polygons)
        add("polygon", polygon);
    if (parts.empty() && object.box)
        add("rectangle", {object.box->rect().topLeft(), object.box->rect().bottomRight()});
    for (const QPolygonF& line : shape.lines)
        add("linestrip", line);
    for (const Keypoint& keypoint : shape.keypoints) {
        if (keypoint.isLabelled())
            add("point", {keypoint.position});
    }
    QByteArrayList shapes;
    for (json::Edits& part : parts) {
        part.insert(part.begin(), {"label", json::quotedText(job.subset.classes[object.category].name)});
        part.emplace_back("group_id", parts.size() > 1 ? QByteArray::number(group) : "null");
        part.emplace_back("flags", object.score ? "{}" : flagsOf(job.dataset.objects.attributes, object.row));
        shapes.append(json::objectOf(part));
    }
    return shapes;
}

/// The members that say where things are.
Result<json::Edits> redrawn(ExportJob& job, const ExportItem& item)
{
    return job.sceneOf(item).map([&](const Scene& scene) {
        QByteArrayList shapes;
        for (const SceneObject& object : scene.objects) {
            if (job.acceptsBox(object, true))
                shapes += shapesOf(job, object, shapes.size() + 1);
            const std::optional<Box> bounds = object.shape.coveredBounds();
            if (object.box && bounds
                && !bounds->rect().adjusted(-0.02, -0.02, 0.02, 0.02).contains(object.box->rect()))
                job.change(u"boxes that will be read back as the bounds of their shape"_s);
        }
        const auto side = [](int length) { return length > 0 ? QByteArray::number(length) : "null"; };
        return json::Edits{{"shapes", json::joined(shapes)},
                           {"imageData", "null"},
                           {"imageHeight", side(scene.size.height())},
                           {"imageWidth", side(scene.size.width())}};
    });
}

/// The source's own shapes, if any is left out or renamed.
Result<json::Edits> filtered(ExportJob& job, const ExportItem& item, std::string_view source)
{
    return static_cast<const LabelMeRecords&>(*job.dataset.records)
        .annotationOf(job.dataset, item.sample)
        .map([&](const Annotation& annotation) {
            std::map<size_t, std::optional<QString>> changes;
            const RowRange objects = job.dataset.objects.ofSample[item.sample];
            for (const Row object : objects) {
                const Instance& instance = annotation.instances[object - objects.first];
                const std::optional<QString> label =
                    job.subset.has(object, Subset::Kept) ? std::optional(
                        job.subset.classes[job.subset.classOf[job.dataset.objects.category[object]]].name)
                                                         : std::nullopt;
                for (const size_t member :
                     label == toText(instance.label) ? std::vector<size_t>() : instance.members)
                    changes[member] = label;
            }
            json::Edits edits;
            if (item.repairsSize)
                edits = {{"imageHeight", QByteArray::number(item.size.height())},
                         {"imageWidth", QByteArray::number(item.size.width())}};
            for (const auto& [key, value] :
                 changes.empty() ? decltype(json::partsOf(source))() : json::partsOf(source)) {
                if (key != "shapes")
                    continue;
                QByteArrayList kept;
                for (size_t place = 0; const auto& [none, shape] : json::partsOf(value)) {
                    if (const auto change = changes.find(place++); change == changes.end())
                        kept.append(json::edited(shape, {}));
                    else if (const std::optional<QString>& label = change->second)
                        kept.append(json::edited(shape, {{"label", json::quotedText(*label)}}));
                }
                edits.emplace_back("shapes", json::joined(kept));
            }
            return edits;
        });
}

Result<QByteArray> fileFor(ExportJob& job, const ExportItem& item, const QString& imageName)
{
    const Dataset& dataset = job.dataset;
    Result<TextFile> source =
        TextFile{.utf8 = json::objectOf({{"version", "\"5.0.1\""},
                                         {"flags", flagsOf(dataset.samples.attributes, item.sample)}})};
    if (job.isSameFormat())
        source = readText(*dataset.source, dataset.files[dataset.samples.file[item.sample]].path);
    return source.and_then([&](const TextFile& text) {
        const bool redraws = !job.isSameFormat() || job.movesShapes(item);
        if (redraws && job.isSameFormat())
            job.change(u"files whose shapes were drawn anew, without their unknown keys"_s);
        return (redraws ? redrawn(job, item) : filtered(job, item, trimmed(text.view())))
            .map([&](json::Edits edits) {
                edits.emplace_back("imagePath", json::quotedText(imageName));
                return json::edited(trimmed(text.view()), edits);
            });
    });
}

} // namespace

Result<> write(ExportJob& job)
{
    using enum ExportJob::Holds;
    if (!job.isSameFormat()) {
        if (Result<> begun = job.beginConversion(
                Boxes | Masks | Keypoints | ObjectAttributes | SampleAttributes, ExportJob::Frame::Upright);
            !begun)
            return begun;
        for (const auto* attributes : {&job.dataset.samples.attributes, &job.dataset.objects.attributes}) {
            for (const Attribute& attribute : *attributes) {
                if (attribute.kind != Attribute::Kind::Flag)
                    job.loseValuesOf(attribute);
            }
        }
        if (std::ranges::any_of(job.subset.classes,
                                [](const Category& category) { return !category.keypointNames.isEmpty(); }))
            job.note(u"Keypoints become plain points, without their names and visibility."_s);
    }
    QStringList names;
    for (const ExportItem& item : job.subset.items)
        names.append(job.placeImage(item, item.mainSplit, ExportJob::FlatUniqueStems));
    return parallelSteps(job.subset.items.size(), job.progress, u"Writing annotations"_s, [&](size_t place) {
        const ExportItem& item = job.subset.items[place];
        const QString& name = names.at(qsizetype(place));
        return fileFor(job, item, name).and_then([&](const QByteArray& text) {
            return job.output.write(path::join(item.mainSplit, path::stem(name).toString() + ".json"_L1),
                                    text);
        });
    });
}

} // namespace proofsheet::labelme

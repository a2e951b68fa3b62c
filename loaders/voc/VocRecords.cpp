#include "loaders/voc/VocRecords.h"

#include "loaders/voc/VocBatch.h"
#include "loaders/voc/VocPalette.h"
#include "loaders/voc/VocXml.h"
#include "model/files/Path.h"

namespace proofsheet::voc {
namespace {

std::map<int, Mask> masksIn(const Dataset& dataset, const QString& file, SampleShapes& shapes)
{
    Result<std::map<int, Mask>> masks =
        file.isEmpty() ? std::map<int, Mask>() : readMasks(*dataset.source, file);
    if (masks)
        return std::move(*masks);
    shapes.faults.push_back(
        {"mask-invalid", phrase("%1: %2", path::relative(file, dataset.root), masks.error().message)});
    return {};
}

} // namespace

Result<SampleShapes> VocRecords::shapes(const Dataset& dataset, Row sample) const
{
    SampleShapes shapes{std::vector<Shape>(dataset.objects.ofSample[sample].size())};
    if (Result<> added = addDetails(dataset, sample, shapes); !added)
        return fail(added.error());

    const Collection& collection = collections[dataset.samples.imageFolder[sample]];
    const QString stem = path::stem(dataset.files[dataset.samples.file[sample]].path).toString();
    for (auto& [number, mask] : masksIn(dataset, collection.objectMasks.value(stem), shapes)) {
        if (size_t(number) <= shapes.objects.size() && number != voidIndex)
            shapes.objects[number - 1].mask = std::move(mask);
    }
    for (auto& [index, mask] : masksIn(dataset, collection.classMasks.value(stem), shapes)) {
        const auto category =
            std::ranges::find(dataset.categories, maskClasses.value(index - 1), &Category::name);
        const bool isKnown = index != voidIndex && category != dataset.categories.end();
        shapes.regions.push_back(
            {isKnown ? int(category - dataset.categories.begin()) : Region::voidCategory, std::move(mask)});
    }
    return shapes;
}

Result<> VocRecords::addDetails(const Dataset& dataset, Row sample, SampleShapes& shapes) const
{
    const RowRange rows = dataset.objects.ofSample[sample];
    if (!dataset.objects.anyHas(rows, ObjectTable::HasDetail))
        return {};
    const SourceFile& file = dataset.files[dataset.samples.file[sample]];
    const XmlBatch xml = XmlBatch::read(dataset.source, {}, {&file.path, 1});
    if (!xml.files.front() || xml.files.front()->source.stamp != file.stamp
        || xml.objects.size() != rows.size())
        return changedOnDisk(file.path);
    for (const XmlBatch::Part& part : xml.parts)
        shapes.objects[part.object].parts.push_back({toText(part.name), countedFrom(origin, part.box)});
    for (const auto& [object, point] : xml.points)
        shapes.objects[object].keypoints.push_back({point - QPointF(origin, origin), Keypoint::Visible});
    return {};
}

} // namespace proofsheet::voc

#include "loaders/voc/VocRecords.h"

#include "loaders/voc/VocXml.h"
#include "model/files/Path.h"
#include "model/images/Decode.h"

namespace proofsheet::voc {
namespace {

constexpr int voidIndex = 255;

/// Undoes the devkit's palette, for masks that were saved as colours. Any other colour is void.
int indexOfColour(QRgb colour)
{
    if ((colour & 0x1f1f3f) != 0)
        return voidIndex;
    int index = 0;
    for (int round = 0; round < 3; ++round) {
        const int bit = 7 - round;
        index |= (((qRed(colour) >> bit) & 1) | ((qGreen(colour) >> bit) & 1) << 1
                  | ((qBlue(colour) >> bit) & 1) << 2)
                 << (3 * round);
    }
    return index;
}

std::map<int, Mask> readMasks(const Dataset& dataset, const QString& file, SampleShapes& shapes)
{
    if (file.isEmpty())
        return {};
    Result<QImage> picture = dataset.source->read(file).and_then(decodeLabelImage);
    if (!picture) {
        shapes.faults.push_back(
            {"mask-invalid", phrase("%1: %2", path::relative(file, dataset.root), picture.error().message)});
        return {};
    }
    if (picture->depth() < 8)
        picture->convertTo(QImage::Format_Indexed8);
    if (picture->depth() > 8)
        return Mask::fromLabels(picture->size(),
                                [&](int x, int y) { return indexOfColour(picture->pixel(x, y)); });
    return Mask::fromLabels(picture->size(), [bits = picture->constBits(), stride = picture->bytesPerLine()](
                                                 int x, int y) { return bits[y * stride + x]; });
}

} // namespace

Result<SampleShapes> VocRecords::shapes(const Dataset& dataset, Row sample) const
{
    SampleShapes shapes{std::vector<Shape>(dataset.objects.ofSample[sample].size())};
    if (Result<> added = addDetails(dataset, sample, shapes); !added)
        return fail(added.error());

    const Collection& collection = collections[dataset.samples.imageFolder[sample]];
    const QString stem = path::stem(dataset.files[dataset.samples.file[sample]].path).toString();
    for (auto& [number, mask] : readMasks(dataset, collection.objectMasks.value(stem), shapes)) {
        if (size_t(number) <= shapes.objects.size() && number != voidIndex)
            shapes.objects[number - 1].mask = std::move(mask);
    }
    for (auto& [index, mask] : readMasks(dataset, collection.classMasks.value(stem), shapes)) {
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
    const Result<XmlAnnotation> annotation = readXml(*dataset.source, file.path);
    if (!annotation || annotation->stamp != file.stamp || annotation->objects.size() != rows.size())
        return changedOnDisk(file.path);
    for (size_t i = 0; i < rows.size(); ++i) {
        const XmlObject& object = annotation->objects[i];
        for (const auto& [name, corners] : object.parts)
            shapes.objects[i].parts.push_back({toText(name), corners.toBox(origin)});
        if (object.point)
            shapes.objects[i].keypoints.push_back(
                {*object.point - QPointF(origin, origin), Keypoint::Visible});
    }
    return {};
}

} // namespace proofsheet::voc

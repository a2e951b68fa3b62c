#include "loaders/yolo/YoloRecords.h"

namespace proofsheet::yolo {

Result<std::vector<Label>> YoloRecords::labels(const Dataset& dataset, Row sample, TextFile& text) const
{
    const RowRange rows = dataset.objects.ofSample[sample];
    if (rows.empty())
        return {};
    const SourceFile& file = dataset.files[dataset.objects.file[rows.first]];
    text = readText(*dataset.source, file.path).value_or(TextFile());
    std::vector<Label> read = parseLabels(text.view(), pose).labels;
    if (text.stamp != file.stamp || read.size() != rows.size())
        return changedOnDisk(file.path);
    return read;
}

Result<SampleShapes> YoloRecords::shapes(const Dataset& dataset, Row sample) const
{
    const RowRange rows = dataset.objects.ofSample[sample];
    SampleShapes shapes{std::vector<Shape>(rows.size())};
    if (!dataset.objects.anyHas(rows, ObjectTable::HasMask)
        && !dataset.objects.anyHas(rows, ObjectTable::HasDetail))
        return shapes;
    TextFile text;
    return labels(dataset, sample, text).map([&](std::vector<Label> read) {
        std::ranges::transform(read, shapes.objects.begin(),
                               [](Label& label) { return std::move(label.shape); });
        return std::move(shapes);
    });
}

ObjectTable::Record objectOf(const Label& label)
{
    const int traits = (label.shape.coversPixels() ? ObjectTable::HasMask : 0)
                       | (label.shape.keypoints.empty() ? 0 : ObjectTable::HasDetail);
    return {.box = label.box,
            .keypoints = quint16(std::ranges::count_if(label.shape.keypoints, &Keypoint::isLabelled)),
            .traits = quint8(traits)};
}

} // namespace proofsheet::yolo

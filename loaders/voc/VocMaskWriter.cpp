#include "loaders/voc/VocWriter.h"

#include "loaders/voc/VocPalette.h"
#include "model/files/Path.h"
#include "model/images/Encode.h"

namespace proofsheet::voc {
namespace {

void paint(QImage& picture, const Mask& mask, int index)
{
    if (mask.size() != picture.size())
        return;
    mask.forEachStretch([&](int x, int top, int bottom) {
        for (int y = top; y < bottom; ++y)
            picture.scanLine(y)[x] = uchar(index);
    });
}

Mask moved(Mask mask, const op::Plan& plan, QSize size)
{
    for (const op::Operation& operation : plan) {
        if (op::movesPixels(operation))
            mask = mask.transformed(op::transformOf(operation, size), op::sizeAfter(operation, size));
        size = op::sizeAfter(operation, size);
    }
    return mask;
}

/// `erased` are the pixels of objects that were left out.
Result<> writeMask(ExportJob& job, const ExportItem& item, const QString& source, const QString& target,
                   const IndexMap& indexes, const std::vector<Mask>& erased)
{
    if (source.isEmpty())
        return {};
    const Result<std::map<int, Mask>> masks = readMasks(*job.dataset.source, source);
    if (!masks || masks->empty() || (indexes.empty() && erased.empty() && !job.options.transform.isActive()))
        return job.dataset.source->open(source).and_then(
            [&](const FilePtr& file) { return job.output.copy(target, *file); });
    const QSize size = masks->begin()->second.size();
    return job.options.transform.planFor(job.dataset, item.sample, size).and_then([&](const op::Plan& plan) {
        QImage picture(moved(Mask::fromPolygons(size, {}), plan, size).size(), QImage::Format_Indexed8);
        picture.setColorTable(palette());
        picture.fill(0);
        for (const auto& [index, mask] : *masks)
            paint(picture, moved(mask, plan, size), indexes.contains(index) ? indexes.at(index) : index);
        for (const Mask& mask : erased)
            paint(picture, moved(mask, plan, size), 0);
        return encodePng(picture).and_then(
            [&](const QByteArray& png) { return job.output.write(target, png); });
    });
}

} // namespace

MaskClasses maskClassesFor(const ExportJob& job, const VocRecords& records)
{
    const QStringList& before = records.maskClasses;
    QStringList renamed;
    for (const QString& name : before)
        renamed.append(job.options.droppedClasses.contains(name)
                           ? QString()
                           : job.options.renamedClasses.value(name, name));
    MaskClasses classes;
    for (qsizetype i = 0; i < renamed.size(); ++i) {
        // A class that others are merged into keeps its index.
        const qsizetype own = before.indexOf(renamed[i]);
        const qsizetype place = renamed[i].isEmpty()               ? -1
                                : renamed.value(own) == renamed[i] ? own
                                                                   : renamed.indexOf(renamed[i]);
        classes.names.append(place == i ? renamed[i] : u"unused_"_s + QString::number(i + 1));
        if (place != i)
            classes.indexes[int(i) + 1] = int(place) + 1;
    }
    return classes;
}

Result<> writeMasks(ExportJob& job, const ExportItem& item, const QString& stem, const VocRecords& records)
{
    const Collection& collection = records.collections[job.dataset.samples.imageFolder[item.sample]];
    const QString sourceStem =
        path::stem(job.dataset.files[job.dataset.samples.file[item.sample]].path).toString();
    const QString objectMask = collection.objectMasks.value(sourceStem);
    const RowRange rows = job.dataset.objects.ofSample[item.sample];
    IndexMap numbers;
    int kept = 0;
    for (const Row row : rows) {
        const int number = job.subset.has(row, Subset::Kept) ? ++kept : 0;
        if (const int before = int(row - rows.first) + 1; number != before && before != voidIndex)
            numbers[before] = number;
    }
    std::vector<Mask> erased;
    if (!numbers.empty() && !objectMask.isEmpty()) {
        for (auto& [number, mask] :
             readMasks(*job.dataset.source, objectMask).value_or(std::map<int, Mask>())) {
            if (numbers.contains(number) && numbers[number] == 0)
                erased.push_back(std::move(mask));
        }
    }
    return writeMask(job, item, objectMask, phrase("SegmentationObject/%1.png", stem), numbers, {})
        .and_then([&] {
            return writeMask(job, item, collection.classMasks.value(sourceStem),
                             phrase("SegmentationClass/%1.png", stem), maskClassesFor(job, records).indexes,
                             erased);
        });
}

} // namespace proofsheet::voc

#include "loaders/export/ExportJob.h"
#include "loaders/imagefolder/ImageFolderReader.h"
#include "model/files/Path.h"

namespace proofsheet {
namespace imagefolder {
namespace {

/// Two classes whose names differ only in what a path cannot hold get two folders.
QHash<QString, QString> foldersFor(const QStringList& classes)
{
    QHash<QString, QString> folders;
    QSet<QString> taken;
    for (const QString& name : classes) {
        QString folder = safeName(name);
        while (!folders.contains(name) && taken.contains(folder.toCaseFolded()))
            folder += u'_';
        taken.insert(folder.toCaseFolded());
        folders.insert(name, folders.value(name, folder));
    }
    return folders;
}

/// torchvision numbers the folders that it finds, so each split gets the same ones.
Result<> alignSplits(ExportJob& job, qsizetype classCount)
{
    QSet<QString> filled;
    QSet<QString> splits;
    QSet<QString> classes;
    for (const ExportJob::PlacedImage& image : job.placedImages()) {
        if (const QString folder = path::parent(image.path);
            folder != image.item->mainSplit && image.path.contains(u'/')) {
            filled.insert(folder);
            splits.insert(image.item->mainSplit);
            classes.insert(path::fileName(folder).toString());
        }
    }
    if (classes.size() < classCount)
        job.note(phrase("Only %1 of the %2 have a folder, so torchvision numbers them differently from the "
                        "whole dataset.",
                        classes.size(), counted(classCount, "class")));
    for (const QString& split : std::as_const(splits)) {
        for (const QString& name : std::as_const(classes)) {
            if (filled.contains(path::join(split, name)))
                continue;
            job.note(
                u"A split without images of a class has an empty folder for it, so that all splits number the classes alike. Give torchvision's ImageFolder allow_empty=True."_s);
            if (Result<> made = job.output.makeFolder(path::join(split, name)); !made)
                return made;
        }
    }
    return {};
}

Result<> placeCrops(ExportJob& job)
{
    if (job.options.images == ExportOptions::Images::Link)
        return fail(u"crops are new files, so they cannot be linked"_s);
    if (Result<> begun = job.beginConversion(ExportJob::Boxes, ExportJob::Frame::AsRead); !begun)
        return begun;
    const QHash<QString, QString> folders = foldersFor(job.subset.classNames());
    for (const ExportItem& item : job.subset.items) {
        for (const RowRange rows :
             {job.dataset.objects.ofSample[item.sample], job.snapshot.predictionsOf(item.sample)}) {
            for (const Row row : rows) {
                if (!job.subset.has(row, Subset::Kept))
                    continue;
                const Snapshot::Object object = job.snapshot.object(row);
                const Box box = object.box().value_or(Box());
                if (item.header && box.isProper() && box.rect().intersects({QPointF(), item.size})) {
                    job.placeImage(
                        item,
                        path::join(item.mainSplit,
                                   folders[job.subset.classes[job.subset.classOf[object.category()]].name]),
                        ExportJob::FlatUniqueStems, row);
                    continue;
                }
                job.lose(item.header ? u"boxes with no area inside their image"_s
                                     : u"objects whose image is missing or unreadable"_s);
                job.dropObject(row);
            }
        }
    }
    return alignSplits(job, folders.size());
}

Result<> placeWholeImages(ExportJob& job)
{
    if (Result<> begun = job.beginConversion(ExportJob::Labels, ExportJob::Frame::AsRead); !begun)
        return begun;
    std::ranges::fill(job.subset.objects, 0);
    const QHash<QString, QString> folders = foldersFor(job.labelNames());
    for (const ExportItem& item : job.subset.items) {
        const QString label = job.labelOf(item.sample);
        job.change(u"images without a label, put beside the class folders"_s,
                   label.isEmpty() && !folders.isEmpty() ? 1 : 0);
        job.placeImage(item, path::join(item.mainSplit, folders.value(label)), ExportJob::FlatUniqueStems);
    }
    return alignSplits(job, folders.size());
}

Result<> write(ExportJob& job)
{
    if (job.options.images == ExportOptions::Images::None || !job.dataset.expectsImages)
        return fail(u"an image folder is nothing but images, so it cannot be written without them"_s);
    const bool crops = job.options.crops || (job.labelNames().isEmpty() && job.snapshot.objectCount() > 0);
    return crops ? placeCrops(job) : placeWholeImages(job);
}

} // namespace
} // namespace imagefolder

extern const Format imageFolderFormat{
    .name = "imagefolder",
    .title = "Image folder",
    .looksFor = "images, loose or in a folder for each class",
    .detect = imagefolder::detect,
    .read = imagefolder::read,
    .write = imagefolder::write,
};

} // namespace proofsheet

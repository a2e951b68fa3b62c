#include "loaders/labelme/LabelMe.h"

#include "loaders/common/DatasetBuilder.h"
#include "loaders/common/Placement.h"
#include "loaders/labelme/LabelMeFile.h"
#include "model/base/Parallel.h"
#include "model/files/Path.h"

#include <QDir>

namespace proofsheet::labelme {
namespace {

bool holdsAnnotations(const Survey& survey, const Survey::Folder& folder)
{
    const QStringList files = folder.filesOfType(u"json");
    return std::ranges::any_of(files.mid(0, 8), [&](const QString& file) {
        const QByteArray head = peekText(*survey.source, file);
        return head.contains("\"shapes\"") || head.contains("\"imageData\"");
    });
}

/// The last part of imagePath, unless it leads into a folder beside the file.
std::string imageNameOf(const Annotation& annotation, const QString& file)
{
    const QString written = toText(tidyImageName(annotation.imagePath));
    if (written.isEmpty())
        return path::stem(file).toUtf8().toStdString() + ".jpg";
    const bool leadsAway = written.startsWith(".."_L1) || written.startsWith(u'/') || written.contains(u':');
    return (leadsAway ? path::fileName(written).toString() : written).toStdString();
}

void addInstances(DatasetBuilder& builder, const Annotation& annotation)
{
    for (const Instance& instance : annotation.instances) {
        const Shape& shape = instance.shape;
        const int traits = (instance.box ? ObjectTable::HasBox : 0)
                           | (shape.coversPixels() ? ObjectTable::HasMask : 0)
                           | (shape.keypoints.empty() && shape.lines.empty() ? 0 : ObjectTable::HasDetail);
        const Row object = builder.addObject({.category = builder.category(instance.label),
                                              .box = instance.box.value_or(Box()),
                                              .keypoints = quint16(shape.keypoints.size()),
                                              .traits = quint8(traits)});
        for (const auto& [name, value] : instance.attributes)
            builder.objectAttributes.set(name, object, value);
    }
}

} // namespace

Detection detect(const Survey& survey)
{
    QStringList folders;
    for (const Survey::Folder& folder : survey.folders) {
        if (holdsAnnotations(survey, folder))
            folders.append(folder.path);
    }
    return {readingsByFamily(survey, folders)};
}

Result<Dataset> read(const ReadContext& context)
{
    DatasetBuilder builder(context);
    SampleTable& samples = builder.dataset.samples;
    auto records = std::make_shared<LabelMeRecords>();
    for (const QString& place : context.reading.paths) {
        const QStringList files = context.survey.isSingleFile
                                      ? QStringList{place}
                                      : context.survey.listing(place).filesOfType(u"json");
        std::vector<Result<Annotation>> annotations(files.size());
        const Result<> parsed =
            parallelSteps(annotations.size(), context.progress, u"Reading annotations"_s, [&](size_t i) {
                annotations[i] = readAnnotation(context.source(), files[qsizetype(i)]);
                return annotations[i] || files.size() > 1 ? Result<>() : fail(annotations[i].error());
            });
        if (!parsed)
            return fail(parsed.error());

        const QString folder = path::parent(files.first());
        const Placement placement = placementOf(context.survey, folder);
        const Row first = samples.size();
        QStringList candidates{folder};
        for (const Row i : rowsUpTo(annotations.size())) {
            const Result<Annotation>& annotation = annotations[i];
            if (!annotation) {
                if (annotation.error().code != Error::Code::Missing)
                    builder.report("record-invalid", annotation.error().message, files[i]);
                continue;
            }
            const Row sample = samples.append(
                {imageNameOf(*annotation, files[i]), noId, annotation->size, builder.split(placement.split),
                 builder.addFile(files[i], annotation->stamp), builder.nextImageFolder()});
            if (sample == first)
                candidates.prepend(path::parent(
                    QDir::cleanPath(path::join(folder, toText(tidyImageName(annotation->imagePath))))));
            records->embedded.push_back(annotation->embedsImage);
            for (const auto& [name, value] : annotation->flags)
                builder.sampleAttributes.set(name, sample, value);
            for (const QString& problem : annotation->problems)
                builder.report("record-invalid", problem, files[i], sample);
            addInstances(builder, *annotation);
        }
        const ImageFolder images = findImageFolder(
            context, {placement.base, placement.split, candidates, samples.name, {first, samples.size()}});
        const bool anyEmbedded =
            std::any_of(records->embedded.begin() + first, records->embedded.end(), std::identity());
        builder.addImageFolder(images.path.isEmpty() && anyEmbedded ? ImageFolder{folder, placement.split}
                                                                    : images);
    }
    if (const auto embedded = std::ranges::count(records->embedded, true); embedded > 0)
        builder.dataset.notes.append(
            phrase("The JSON files hold %1 themselves.", counted(embedded, "image")));
    builder.sortCategories(0);
    builder.dataset.records = records;
    return builder.finish();
}

} // namespace proofsheet::labelme

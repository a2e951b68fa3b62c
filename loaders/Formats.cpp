#include "loaders/Format.h"

#include <array>

namespace proofsheet {

extern const Format celebaFormat, cocoFormat, csvFormat, imageFolderFormat, labelMeFormat, roidbFormat,
    vocFormat, widerFaceFormat, yoloFormat;

std::span<const Format* const> formats()
{
    static constexpr std::array all{&cocoFormat,      &vocFormat,   &celebaFormat,
                                    &widerFaceFormat, &roidbFormat, &yoloFormat,
                                    &labelMeFormat,   &csvFormat,   &imageFolderFormat};
    return all;
}

const Format* findFormat(const QString& name)
{
    const qsizetype place = formatNames().indexOf(name.toLower());
    return place < 0 ? nullptr : formats()[place];
}

QStringList formatNames()
{
    QStringList names;
    for (const Format* format : formats())
        names.append(toText(format->name));
    return names;
}

Dataset ReadContext::emptyDataset() const
{
    Dataset dataset{.format = toText(reading.format->name),
                    .root = reading.root,
                    .openedPath = survey.path,
                    .source = survey.source};
    for (const Survey::Folder& folder : survey.folders)
        dataset.folders.push_back({folder.path, folder.stamp});
    return dataset;
}

} // namespace proofsheet

#include "loaders/common/Placement.h"

#include "model/files/Path.h"

#include <QRegularExpression>

namespace proofsheet {
namespace {

bool isAnnotationFolder(const QString& name)
{
    static const QRegularExpression pattern(
        u"^(annotations?\\w*|annots?|anno|anns?|eval|xmls?|labels?|jsons?)$"_s,
        QRegularExpression::CaseInsensitiveOption);
    return pattern.match(name).hasMatch();
}

bool isCollectionFolder(const QString& name)
{
    static const QRegularExpression pattern(u"^VOC\\d{4}$"_s);
    return pattern.match(name).hasMatch();
}

bool isSplitFolder(const QString& name)
{
    return !standardSplit(name).isEmpty();
}

} // namespace

Placement placementOf(const Survey& survey, const QString& folder)
{
    Placement placement{.root = folder, .base = folder};
    QString annotationFolder;
    while (true) {
        const QString name = path::fileName(placement.root).toString();
        const QString above = path::parent(placement.root);
        // A lone folder called "test" is a whole dataset, and what lies above it is none of ours.
        const auto hasSibling = [&](bool (*isAlike)(const QString&)) {
            return std::ranges::count_if(survey.listing(above).subfolders, isAlike) > 1;
        };
        if (annotationFolder.isEmpty() && isAnnotationFolder(name)) {
            annotationFolder = name;
            placement.base = above;
        } else if (placement.split.isEmpty() && isSplitFolder(name)) {
            placement.split = name;
            if (!isAnnotationFolder(path::fileName(above).toString()) && !hasSibling(isSplitFolder))
                break;
        } else if (placement.collection.isEmpty() && isCollectionFolder(name)
                   && hasSibling(isCollectionFolder)) {
            placement.collection = name;
        } else {
            break;
        }
        placement.root = above;
    }
    placement.family = path::join(placement.root, annotationFolder);
    return placement;
}

std::vector<Reading> readingsByFamily(const Survey& survey, const QStringList& folders,
                                      Reading::Confidence confidence)
{
    std::vector<Reading> readings;
    QStringList families;
    for (const QString& folder : folders) {
        const Placement placement = placementOf(survey, folder);
        if (!families.contains(placement.family)) {
            families.append(placement.family);
            readings.push_back(
                {placement.root, {}, soundsLikePredictions(survey, folder) ? Reading::Doubtful : confidence});
        }
        readings[families.indexOf(placement.family)].paths.append(survey.isSingleFile ? survey.path : folder);
    }
    for (Reading& reading : readings) {
        std::ranges::stable_sort(reading.paths, splitPrecedes,
                                 [&](const QString& folder) { return placementOf(survey, folder).split; });
    }
    return readings;
}

bool soundsLikePredictions(const Survey& survey, const QString& file)
{
    static const QRegularExpression pattern(
        u"(^|[/_.-])(dets?|detections|results?|preds?|predictions?)([/_.-]|$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return pattern.match(path::relative(file, survey.folders.front().path)).hasMatch();
}

} // namespace proofsheet

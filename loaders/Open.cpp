#include "loaders/Open.h"

#include "loaders/Format.h"
#include "loaders/common/ClassList.h"
#include "loaders/common/Manifest.h"
#include "model/base/Parallel.h"
#include "model/files/ArchiveSource.h"
#include "model/files/Path.h"

#include <QDir>

namespace proofsheet {
namespace {

QString describe(const Reading& reading, const Survey& survey)
{
    QStringList names;
    for (const QString& file : reading.paths)
        names.append(survey.shortName(file));
    return phrase("%1: %2", reading.format->title, listed(names, 3));
}

/// Best first: by confidence, then the shallower, then in the order of the formats.
void rank(std::vector<Reading>& readings)
{
    std::ranges::stable_sort(readings, {}, [](const Reading& reading) {
        return std::pair(-reading.confidence,
                         reading.confidence == Reading::Certain ? reading.root.count(u'/') : 0);
    });
    const Reading best = readings.front();
    std::erase_if(readings, [&](const Reading& reading) {
        return reading.confidence < std::min(best.confidence, Reading::Doubtful)
               && reading.format != best.format;
    });
}

Result<std::vector<Reading>> findReadings(const Survey& survey, const Format* only)
{
    std::vector<Reading> readings;
    QStringList nearMisses = survey.problems;
    QStringList lookedFor;
    for (const Format* format : formats()) {
        if (only && format != only)
            continue;
        Detection detection = format->detect(survey);
        for (Reading& reading : detection.readings) {
            reading.format = format;
            // An export says what it is: a table beside folders of images is not an image folder.
            if (reading.confidence < Reading::Doubtful
                && readManifest(*survey.source, reading.root).value("format"_L1) == toText(format->name))
                reading.confidence = Reading::Certain;
            readings.push_back(std::move(reading));
        }
        nearMisses += detection.nearMisses;
        lookedFor.append(phrase("  %1: %2", format->title, format->looksFor));
    }
    if (!readings.empty()) {
        rank(readings);
        return readings;
    }
    constexpr qsizetype mostNearMisses = 8;
    const QStringList lines = QStringList{u"no dataset was found here."_s} + nearMisses.mid(0, mostNearMisses)
                              + QStringList{u"Looked for:"_s} + lookedFor;
    return fail(lines.join(u'\n'), survey.path);
}

/// What holds for every format.
Result<> applyOptions(Dataset& dataset, const OpenOptions& options)
{
    const QJsonObject manifest = readManifest(*dataset.source, dataset.root);
    dataset.exifFrame = {manifest["exif_frame"_L1] == "stored"_L1, options.switchesExifFrame};
    // Some layouts have to call the one and only part "train", which does not make it a split.
    if (manifest["has_splits"_L1] == false && dataset.splits.size() == 1) {
        dataset.splits.clear();
        std::ranges::fill(dataset.samples.splits, 0);
    }
    if (options.withBackground)
        dataset.firstClassNumber = 1;
    if (options.classes.isEmpty())
        return {};
    return readClassList(*dataset.source, options.classes).and_then([&](const QStringList& names) {
        return imposeClasses(dataset, names);
    });
}

bool isCurrent(const Dataset& dataset)
{
    return dataset.confirmUnchanged() && std::ranges::all_of(dataset.folders, [&](const SourceFile& folder) {
               return dataset.source->stat(folder.path) == folder.stamp;
           });
}

} // namespace

QString datasetPath(const QString& path)
{
    if (path.isEmpty())
        return {};
    const QFileInfo info(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    // Only the folder is resolved: an annotation file may be a link into a store of hashed names.
    const QString folder = QDir(info.isDir() ? info.filePath() : info.path()).canonicalPath();
    if (folder.isEmpty())
        return info.filePath();
    return info.isDir() ? folder : path::join(folder, info.fileName());
}

Result<Opened> openDataset(OpenOptions options, Progress& progress, const Opened& previous)
{
    options.path = datasetPath(options.path);
    options.imageRoot = datasetPath(options.imageRoot);
    if (options.classes != "voc"_L1)
        options.classes = datasetPath(options.classes);
    if (previous.dataset && previous.options == options && isCurrent(*previous.dataset))
        return previous;

    const Format* only = findFormat(options.format);
    if (!only && !options.format.isEmpty())
        return fail(
            phrase("there is no format \"%1\"; choose from %2", options.format, formatNames().join(u", ")));
    const auto source = std::make_shared<ArchiveSource>();
    if (!options.imageRoot.isEmpty() && !source->isFolder(options.imageRoot))
        return fail(u"the image folder does not exist"_s, options.imageRoot, Error::Code::Missing);

    progress.begin(u"Looking for annotations"_s);
    Result<Survey> survey;
    Result<std::vector<Reading>> readings;
    for (const bool entersArchives : {false, true}) {
        survey = Survey::of(source, options.path, entersArchives);
        readings = survey.and_then([&](const Survey& found) { return findReadings(found, only); });
        if (!survey || !survey->passedOverArchives
            || (readings && readings->front().confidence >= Reading::Doubtful))
            break;
    }
    if (!readings)
        return fail(readings.error());

    Opened opened{.options = options};
    for (const Reading& reading : *readings)
        opened.readings.append(describe(reading, *survey));
    if (opened.chosenReading() >= opened.readings.size())
        return fail(phrase("it has only %1", counted(opened.readings.size(), "reading")), options.path);

    const Reading& reading = (*readings)[opened.chosenReading()];
    Result<Dataset> dataset = reading.format->read({*survey, reading, options, progress});
    if (progress.cancelled())
        return cancellation();
    if (!dataset)
        return fail(dataset.error());
    if (Result<> adjusted = applyOptions(*dataset, options); !adjusted)
        return fail(adjusted.error());
    dataset->notes += survey->problems;
    discard(std::make_shared<Survey>(std::move(*survey)));
    opened.dataset = std::make_shared<const Dataset>(std::move(*dataset));
    return opened;
}

} // namespace proofsheet

#include "loaders/Open.h"

#include "loaders/Format.h"
#include "model/files/DiskSource.h"
#include "model/files/Path.h"

#include <QDir>

namespace proofsheet {
namespace {

QString absolute(const QString& path)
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

QString describe(const Reading& reading, const Survey& survey)
{
    QStringList names;
    for (const QString& file : reading.paths)
        names.append(survey.shortName(file));
    return phrase("%1: %2", reading.format->title, listed(names, 3));
}

/// Best first. A fallback, such as a plain folder of images, is no rival to a real reading.
void rank(std::vector<Reading>& readings)
{
    std::ranges::stable_sort(readings, {}, [](const Reading& reading) {
        return std::pair(-reading.confidence, reading.root.count(u'/'));
    });
    if (!readings.empty() && readings.front().confidence != Reading::Fallback)
        std::erase_if(readings,
                      [](const Reading& reading) { return reading.confidence == Reading::Fallback; });
}

Result<std::vector<Reading>> findReadings(const Survey& survey, const Format* only)
{
    std::vector<Reading> readings;
    QStringList nearMisses;
    QStringList lookedFor;
    for (const Format* format : formats()) {
        if (only && format != only)
            continue;
        Detection detection = format->detect(survey);
        for (Reading& reading : detection.readings) {
            reading.format = format;
            readings.push_back(std::move(reading));
        }
        nearMisses += detection.nearMisses;
        lookedFor.append(phrase("  %1: %2", format->title, format->looksFor));
    }
    rank(readings);
    if (!readings.empty())
        return readings;
    constexpr qsizetype mostNearMisses = 8;
    const QStringList lines = QStringList{u"no dataset was found here."_s} + nearMisses.mid(0, mostNearMisses)
                              + QStringList{u"Looked for:"_s} + lookedFor;
    return fail(lines.join(u'\n'), survey.path);
}

bool isCurrent(const Dataset& dataset)
{
    return dataset.confirmUnchanged() && std::ranges::all_of(dataset.folders, [&](const SourceFile& folder) {
               return dataset.source->stat(folder.path) == folder.stamp;
           });
}

} // namespace

Result<Opened> openDataset(OpenOptions options, Progress& progress, const Opened& previous)
{
    options.path = absolute(options.path);
    options.imageRoot = absolute(options.imageRoot);
    if (previous.dataset && previous.options == options && isCurrent(*previous.dataset))
        return previous;

    const Format* only = findFormat(options.format);
    if (!only && !options.format.isEmpty())
        return fail(
            phrase("there is no format \"%1\"; choose from %2", options.format, formatNames().join(u", ")));
    const auto source = std::make_shared<DiskSource>();
    if (!options.imageRoot.isEmpty() && !source->isFolder(options.imageRoot))
        return fail(u"the image folder does not exist"_s, options.imageRoot, Error::Code::Missing);

    progress.begin(u"Looking for annotations"_s);
    const Result<Survey> survey = Survey::of(source, options.path);
    if (!survey)
        return fail(survey.error());
    const Result<std::vector<Reading>> readings = findReadings(*survey, only);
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
    opened.dataset = std::make_shared<const Dataset>(std::move(*dataset));
    return opened;
}

} // namespace proofsheet

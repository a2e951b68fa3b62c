#include "loaders/predictions/LoadPredictions.h"

#include "loaders/common/Survey.h"
#include "loaders/common/TextFile.h"
#include "loaders/predictions/Matcher.h"
#include "loaders/yolo/YoloLabels.h"
#include "model/base/Parallel.h"
#include "model/files/Path.h"
#include "model/images/ImageSizes.h"

#include <QFileInfo>

#include <bit>

namespace proofsheet {
namespace {

/// An image in val is in trainval too, which does not make the model's run cover train.
std::vector<bool> coveredSamples(const Dataset& truth, const ObjectTable& predicted, SplitSet named)
{
    const SplitSet standard = standardSplitsAmong(truth.splits);
    SplitSet covered = named;
    bool coversUnsplit = false;
    for (const Row sample : rowsUpTo(named == 0 ? truth.samples.size() : 0)) {
        const SplitSet splits = truth.samples.splits[sample];
        if (predicted.ofSample[sample].empty())
            continue;
        covered |= splits & standard ? splits & standard : splits;
        coversUnsplit = coversUnsplit || splits == 0;
    }
    std::vector<bool> covers;
    covers.reserve(truth.samples.size());
    for (const SplitSet splits : truth.samples.splits)
        covers.push_back(splits == 0 ? coversUnsplit : (splits & covered) != 0);
    return covers;
}

void rankByScore(Predictions& predictions)
{
    predictions.byScore = allRows(predictions.scores.size());
    parallelRanges(predictions.dataset.samples.size(), 256, [&](size_t begin, size_t end) {
        for (const Row sample : rowsBetween(begin, end)) {
            const RowRange rows = predictions.dataset.objects.ofSample[sample];
            std::ranges::sort(std::span(predictions.byScore).subspan(rows.first, rows.size()), {},
                              [&](Row row) { return std::pair(-predictions.scores[row], row); });
        }
    });
}

} // namespace

Result<Predictions> loadPredictions(const DatasetPtr& dataset, const PredictionOptions& options,
                                    Progress& progress)
{
    const Dataset& truth = *dataset;
    const qsizetype split = truth.findSplit(options.split);
    if (split < 0 && !options.split.isEmpty())
        return fail(phrase("there is no split \"%1\"", options.split));
    const SplitSet named = split < 0 ? 0 : splitBit(split);

    Predictions result{.dataset = {.source = truth.source, .samples = truth.samples},
                       .path = QFileInfo(options.path).absoluteFilePath()};
    predictions::Matcher matcher(truth, named);
    const auto read =
        truth.source->isFolder(result.path) ? predictions::readYoloResults : predictions::readCocoResults;
    const Result<QStringList> misses = read(truth, matcher, result, progress).and_then([&] {
        return matcher.outcome(result.dataset.objects.size());
    });
    if (!misses)
        return fail(misses.error().message, misses.error().file.isEmpty() ? result.path : misses.error().file,
                    misses.error().code);
    result.notes += *misses;
    result.covers = coveredSamples(truth, result.dataset.objects, named);
    rankByScore(result);
    if (!result.dataset.isFractional)
        return result;
    return withImageSizes(dataset, result.coveredRows(), progress).map([&](const DatasetPtr& measured) {
        placeFractionalBoxes(result.dataset.objects, measured->samples);
        return std::move(result);
    });
}

bool looksLikePredictions(const SourcePtr& source, const QString& path)
{
    if (path::hasExtension(path, u"json")) {
        const Result<FilePtr> file = source->open(path);
        constexpr qint64 glance = 16 << 10;
        const auto mentionsScore = [&](qint64 offset) {
            return (*file)->bytes(std::max<qint64>(offset, 0), glance).value_or("").contains("\"score\"");
        };
        return file
               && (mentionsScore(0) || mentionsScore((*file)->size() / 2)
                   || mentionsScore((*file)->size() - glance));
    }
    const Survey survey{source, path};
    const QStringList files =
        survey.listing(path).filesOfType(u"txt") + survey.listing(path + "/labels"_L1).filesOfType(u"txt");
    return std::ranges::any_of(files.mid(0, 8), [&](const QString& file) {
        const std::string head = peekText(*source, file).toStdString();
        const std::vector<yolo::Label> labels = yolo::parseLabels(head, {}).labels;
        return !labels.empty() && labels.front().confidence && labels.front().shape.polygons.empty();
    });
}

} // namespace proofsheet

#include "loaders/export/ExportJob.h"
#include "model/review/Tags.h"

#include "model/base/Parallel.h"
#include "model/checks/Findings.h"
#include "model/images/ImageFinder.h"

#include <bit>

namespace proofsheet {

QStringList Subset::classNames() const
{
    QStringList names;
    std::ranges::transform(classes, std::back_inserter(names), &Category::name);
    return names;
}

QStringList Subset::mainSplits() const
{
    QStringList names;
    for (const ExportItem& item : items) {
        if (!names.contains(item.mainSplit))
            names.append(item.mainSplit);
    }
    return names;
}

Result<> ExportJob::chooseSubset(const Selection& selection)
{
    chooseClasses();
    chooseItems(selection);
    if (Result<> repaired = applyRepairs(); !repaired)
        return repaired;
    if (subset.items.empty())
        return fail(u"nothing is left to export"_s);
    chooseSplits();
    lose(u"records that could not be read"_s,
         std::ranges::count_if(dataset.findings, [](const Finding& finding) {
             return finding.sample == noRow && finding.moreSamples.empty() && finding.check != "id-duplicate"
                    && findCheck(finding.check)->severity == Severity::Error;
         }));
    return {};
}

void ExportJob::chooseClasses()
{
    QHash<QString, qint32> renamedTo;
    const QStringList newNames = options.renamedClasses.values();
    for (Category category : dataset.categories) {
        if (options.droppedClasses.contains(category.name)) {
            subset.classOf.push_back(-1);
            continue;
        }
        category.name = options.renamedClasses.value(category.name, category.name);
        // Namesakes in the source stay apart; only a renaming merges.
        subset.classOf.push_back(renamedTo.value(category.name, qint32(subset.classes.size())));
        if (newNames.contains(category.name))
            renamedTo[category.name] = subset.classOf.back();
        if (size_t(subset.classOf.back()) == subset.classes.size())
            subset.classes.push_back(std::move(category));
    }
}

void ExportJob::chooseItems(const Selection& selection)
{
    subset.itemOf.assign(dataset.samples.size(), noRow);
    subset.objects.resize(snapshot.objectCount());
    const Attribute* labels = dataset.labels();
    const MarkedRows rejected = options.dropsRejected ? snapshot.tags->rowsOf(rejectTag()) : MarkedRows();
    qint64 inDroppedClasses = 0;
    for (const Row sample : rowsUpTo(dataset.samples.size())) {
        if (!selection.matching.samples[sample])
            continue;
        if (std::ranges::binary_search(rejected.samples, sample)) {
            change(u"rejected samples left out"_s);
            continue;
        }
        const bool hasImage = (*snapshot.presence)[sample] == Truth::Yes;
        if (!hasImage && dataset.expectsImages && options.repairs.contains("image-missing"_L1)) {
            repair(u"image-missing"_s);
            continue;
        }
        if (labels && !options.droppedClasses.isEmpty()
            && options.droppedClasses.contains(labels->value(sample).toString())) {
            change(u"samples of dropped classes left out"_s);
            continue;
        }
        subset.itemOf[sample] = Row(subset.items.size());
        subset.items.push_back({.sample = sample,
                                .splits = dataset.samples.splits[sample],
                                .hasImage = hasImage,
                                .size = dataset.samples.imageSize[sample]});
        for (const RowRange objects :
             {dataset.objects.ofSample[sample],
              selection.matching.includesPredictions ? snapshot.predictionsOf(sample) : RowRange()}) {
            for (const Row object : objects) {
                if (!selection.matches(object)
                    && (options.onlyMatchingObjects || snapshot.isPrediction(object)))
                    continue;
                if (std::ranges::binary_search(rejected.objects, object)) {
                    change(u"rejected objects left out"_s);
                    continue;
                }
                const bool isDropped = subset.classOf[snapshot.object(object).category()] < 0;
                subset.objects[object] = isDropped ? 0 : Subset::Kept;
                inDroppedClasses += isDropped ? 1 : 0;
            }
        }
    }
    const auto predictions =
        std::count(subset.objects.begin() + snapshot.truthCount(), subset.objects.end(), Subset::Kept);
    subset.hasPredictions = predictions > 0;
    change(u"predictions written as labels, since the query names them"_s, predictions);
    change(u"objects of dropped classes left out"_s, inDroppedClasses);
    m_report.objectsInSamples = qint64(selection.objectsInSamples);
    m_report.matchingObjects = qint64(selection.objects.size());
}

void ExportJob::repairObjects(const QString& check, const Finding& finding)
{
    const bool isAboutIds = check.startsWith("id-"_L1);
    QSet<SourceId> seen;
    for (const Row object : isAboutIds ? finding.moreObjects : std::vector{finding.object}) {
        if (object == noRow || !subset.has(object, Subset::Kept))
            continue;
        // The first of the objects that share an id keeps it, and a copy stays if its original is gone.
        const bool isFirstWithId = !seen.contains(dataset.objects.id[object]);
        seen.insert(dataset.objects.id[object]);
        if ((check == "id-duplicate"_L1 && isFirstWithId)
            || (check == "box-duplicate"_L1 && !subset.has(finding.moreObjects.front(), Subset::Kept)))
            continue;
        if (isAboutIds || check == "box-outside"_L1)
            subset.objects[object] |= isAboutIds ? Subset::Renumbered : Subset::Clipped;
        else
            dropObject(object);
        repair(check);
    }
}

Result<> ExportJob::applyRepairs()
{
    for (const QString& id : repairableChecks()) {
        if (!options.repairs.contains(id))
            continue;
        m_report.repairs.try_emplace(id);
        if (id.startsWith("image-"_L1))
            continue;
        for (const Finding& finding : runCheck(snapshot, *findCheck(id.toStdString())))
            repairObjects(id, finding);
    }
    if (!options.repairs.contains("image-size-mismatch"_L1))
        return options.transform.isActive() ? readHeaders() : Result<>();
    return readHeaders().map([&] {
        for (ExportItem& item : subset.items) {
            const auto declaresNone = [&](const Finding& finding) {
                return finding.sample == item.sample && finding.check == "image-size-mismatch";
            };
            item.repairsSize = item.header
                               && (item.size != dataset.samples.imageSize[item.sample]
                                   || std::ranges::any_of(dataset.findings, declaresNone));
        }
        const qint64 repaired = std::ranges::count(subset.items, true, &ExportItem::repairsSize);
        repair(u"image-size-mismatch"_s, repaired);
        if (repaired > 0)
            note(
                u"Where a declared size was repaired, boxes and masks keep their numbers and are not scaled."_s);
    });
}

Result<> ExportJob::readHeaders()
{
    return parallelSteps(subset.items.size(), progress, u"Reading image sizes"_s, [&](size_t place) {
        ExportItem& item = subset.items[place];
        if (!item.hasImage || item.header)
            return Result<>();
        if (const auto header = openImage(dataset, item.sample).and_then([](const FilePtr& file) {
                return readImageHeader(*file);
            })) {
            item.header = *header;
            item.size = header->shownSize(item.size, dataset.exifFrame);
        }
        return Result<>();
    });
}

void ExportJob::chooseSplits()
{
    subset.splits = dataset.splits;
    subset.hasNewSplit = !options.newSplit.empty();
    if (subset.hasNewSplit) {
        subset.splits.clear();
        for (const ExportOptions::Share& share : options.newSplit)
            subset.splits.append(share.split);
        const std::vector<int> drawn = drawSplit(subset, snapshot, options.newSplit, options.transform.seed);
        for (size_t item = 0; item < drawn.size(); ++item)
            subset.items[item].splits = splitBit(drawn[item]);
    }
    for (QString& split : subset.splits)
        split = safeName(split);
    const SplitSet standard = standardSplitsAmong(subset.splits);
    for (ExportItem& item : subset.items) {
        if (item.splits != 0)
            item.mainSplit =
                subset
                    .splits[std::countr_zero(item.splits & standard ? item.splits & standard : item.splits)];
        else if (!subset.splits.isEmpty())
            item.mainSplit = u"unsplit"_s;
    }
}

} // namespace proofsheet

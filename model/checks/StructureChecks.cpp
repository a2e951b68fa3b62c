#include "model/checks/Check.h"

#include "model/dataset/RowSort.h"

namespace proofsheet {
namespace {

Finding aboutObjects(const CheckRun& run, std::vector<Row> objects, QString message)
{
    Finding finding{.message = std::move(message),
                    .sample = run.objects.sample[objects.front()],
                    .object = objects.front()};
    for (const Row object : objects)
        finding.moreSamples.push_back(run.objects.sample[object]);
    finding.moreObjects = std::move(objects);
    return finding;
}

void findMissingIds(CheckRun& run)
{
    std::map<Row, std::vector<Row>> byFile;
    for (const Row object :
         rowsUpTo(run.dataset.idScope == Dataset::IdScope::NoIds ? 0 : run.objects.size())) {
        if (run.objects.id[object] == noId)
            byFile[run.objects.file[object]].push_back(object);
    }
    for (const auto& [file, objects] : byFile)
        run.report(aboutObjects(run, objects,
                                phrase("%1 without an id", counted(qint64(objects.size()), "annotation"))));
}

void findRepeatedIds(CheckRun& run)
{
    if (run.dataset.idScope == Dataset::IdScope::NoIds)
        return;
    const std::vector<Row>& scopes =
        run.dataset.idScope == Dataset::IdScope::File ? run.objects.file : run.objects.sample;
    const std::vector<SourceId>& ids = run.objects.id;
    std::vector<Row> order = allRows(ids.size());
    std::erase_if(order, [&](Row object) { return ids[object] == noId; });
    sortByKey(order, {reinterpret_cast<const quint64*>(ids.data()), ids.size()});
    std::map<Row, std::vector<Row>> byFile;
    forEachTie(order, ids, [&](std::span<Row> namesakes) {
        std::ranges::stable_sort(namesakes, {}, [&](Row object) { return scopes[object]; });
        forEachTie(namesakes, scopes, [&](std::span<Row> repeats) {
            for (const Row object : repeats)
                byFile[run.objects.file[object]].push_back(object);
        });
    });
    for (const auto& [file, objects] : byFile) {
        run.report(aboutObjects(run, objects,
                                phrase("%1 share their id with another, such as the id %2",
                                       counted(qint64(objects.size()), "annotation"),
                                       run.dataset.idTexts->text(run.objects.id[objects.front()]))));
    }
}

void findZeroIds(CheckRun& run)
{
    std::map<Row, std::vector<Row>> byFile;
    for (const Row object :
         rowsUpTo(run.dataset.idScope == Dataset::IdScope::File ? run.objects.size() : 0)) {
        if (run.objects.id[object] == 0)
            byFile[run.objects.file[object]].push_back(object);
    }
    for (const auto& [file, objects] : byFile)
        run.report(aboutObjects(run, objects, u"an annotation has the id 0"_s));
}

void findRepeatedImages(CheckRun& run)
{
    const SampleTable& samples = run.samples;
    std::vector<Row> order =
        allRows(run.dataset.expectsImages && run.objects.size() > 0 ? samples.size() : 0);
    std::vector<quint64> hashes(order.size());
    std::ranges::transform(order, hashes.begin(), [&](Row sample) {
        return qHashMulti(0, std::hash<std::string_view>()(samples.name[sample]), samples.imageFolder[sample],
                          samples.splits[sample], samples.file[sample]);
    });
    sortByKey(order, hashes);
    forEachTie(order, hashes, [&](std::span<Row> alike) {
        for (const Row sample : alike.subspan(1)) {
            if (samples.name[sample] == samples.name[alike.front()])
                run.reportSample(
                    sample,
                    u"an earlier record names the same image, so each holds only some of its objects"_s);
        }
    });
}

void findMissingImages(CheckRun& run)
{
    const QString message = u"the image file was not found"_s;
    for (const Row sample :
         rowsUpTo(run.snapshot.presence && run.dataset.expectsImages ? run.samples.size() : 0)) {
        if ((*run.snapshot.presence)[sample] == Truth::No)
            run.reportSample(sample, message);
    }
}

void findUnannotatedImages(CheckRun& run)
{
    const QString message = u"the image has no objects"_s;
    for (const Row sample : rowsUpTo(run.objects.size() > 0 ? run.samples.size() : 0)) {
        if (run.objects.ofSample[sample].empty())
            run.reportSample(sample, message);
    }
}

void findAttributeConflicts(CheckRun& run)
{
    static constexpr std::array<std::pair<QStringView, QStringView>, 5> opposites{
        {{u"Bald", u"Bangs"},
         {u"Bald", u"Wavy_Hair"},
         {u"Black_Hair", u"Blond_Hair"},
         {u"Straight_Hair", u"Wavy_Hair"},
         {u"No_Beard", u"Goatee"}}};
    for (const auto& [oneName, otherName] : opposites) {
        const Attribute* one = findAttribute(run.samples.attributes, oneName);
        const Attribute* other = findAttribute(run.samples.attributes, otherName);
        if (!one || !other)
            continue;
        const QString message = phrase("it is marked both %1 and %2", one->name, other->name);
        for (const Row sample : rowsUpTo(std::min(one->flags.size(), other->flags.size()))) {
            if (std::min(one->flags[sample], other->flags[sample]) == Truth::Yes)
                run.reportSample(sample, message);
        }
    }
}

} // namespace

std::vector<Check> structureChecks()
{
    using enum Severity;
    return {
        {"record-invalid", Error, "Unreadable records",
         "A data loader stops at such a record, or skips it without a word.", findMissingIds},
        {"id-duplicate", Error, "Repeated ids",
         "Loaders index by id, so one record silently replaces the other.", findRepeatedIds},
        {"reference-unknown", Error, "References to nothing",
         "Looking up the image or class fails in the middle of an epoch."},
        {"image-missing", Error, "Missing images", "Training stops when it reaches the sample.",
         findMissingImages},
        {"checksum-mismatch", Error, "Not the official file",
         "The file is damaged or edited, so results cannot be compared with published ones."},
        {"id-zero", Warning, "Annotation id 0", "pycocotools scores a match to this annotation as a miss.",
         findZeroIds},
        {"record-unusual", Warning, "Records outside the format",
         "Proofsheet reads them, but the format's own tools reject or misread them.", findRepeatedImages},
        {"list-incomplete", Warning, "Incomplete lists",
         "Loaders that pair lists by row give images each other's values."},
        {"attribute-conflict", Warning, "Contradictory attributes",
         "The model is taught two things that exclude each other.", findAttributeConflicts},
        {"image-unannotated", Info, "Images without objects",
         "Anything in them is learned as background, and some loaders drop them.", findUnannotatedImages},
    };
}

} // namespace proofsheet

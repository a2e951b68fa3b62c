#include "loaders/coco/CocoObjects.h"

#include "model/base/Parallel.h"

namespace proofsheet::coco {
namespace {

using Files = std::vector<BatchList<Annotation>>;
using AnnotationBatch = Batch<Annotation>;

template <class T>
std::vector<T> concatenated(const std::vector<std::vector<T>>& parts)
{
    std::vector<T> whole;
    whole.reserve(
        std::transform_reduce(parts.begin(), parts.end(), size_t(0), std::plus(), std::ranges::size));
    for (const std::vector<T>& part : parts)
        whole.insert(whole.end(), part.begin(), part.end());
    return whole;
}

/// The objects among the annotations, by sample and otherwise in the order of the files.
struct BySample {
    Grouping grouping;
    std::vector<Annotation*> records;

    BySample(const Files& files, Row samples)
    {
        std::vector<AnnotationBatch*> batches;
        for (const auto& file : files)
            std::ranges::transform(file, std::back_inserter(batches),
                                   [](auto& batch) { return batch.get(); });
        // One thread has to count and place them, so it gets no more to read than it needs.
        std::vector<std::vector<Row>> owners(batches.size());
        parallelFor(batches.size(), [&](size_t batch) {
            owners[batch].resize(batches[batch]->records.size());
            std::ranges::transform(
                batches[batch]->records, owners[batch].begin(),
                [](const Annotation& record) { return record.isObject() ? record.object.sample : noRow; });
        });
        const auto forEachObject = [&](const auto& visit) {
            for (size_t batch = 0; batch < batches.size(); ++batch) {
                Annotation* record = batches[batch]->records.data();
                for (const Row owner : owners[batch]) {
                    if (owner != noRow)
                        visit(record, owner);
                    ++record;
                }
            }
        };
        size_t total = 0;
        for (const std::vector<Row>& some : owners)
            total += some.size();
        records.resize(total);
        grouping = Grouping::dealOut(samples, forEachObject,
                                     [&](Annotation* record, Row place) { records[place] = record; });
        records.resize(grouping.total());
    }
};

using TwinPairs = std::vector<std::pair<Annotation*, Annotation*>>;

/// Takes the later record of each pair out of `objects`.
TwinPairs separateTwins(BySample& objects, Row samples)
{
    TwinPairs pairs;
    std::vector<Annotation*> kept;
    std::vector<Annotation*> unpaired;
    std::vector<Row> sizes(samples);
    kept.reserve(objects.records.size());
    for (const Row sample : rowsUpTo(samples)) {
        unpaired.clear();
        for (const Row place : objects.grouping[sample]) {
            Annotation* record = objects.records[place];
            const bool isLater = !unpaired.empty() && unpaired.front()->object.file != record->object.file;
            const auto first =
                !isLater ? unpaired.end() : std::ranges::find_if(unpaired, [&](const Annotation* other) {
                    return other->object.id == record->object.id && other->object.file != record->object.file;
                });
            if (first != unpaired.end()) {
                pairs.emplace_back(*first, record);
                unpaired.erase(first);
                continue;
            }
            if (record->object.id != noId)
                unpaired.push_back(record);
            kept.push_back(record);
            ++sizes[sample];
        }
    }
    objects.records = std::move(kept);
    objects.grouping = Grouping(sizes);
    return pairs;
}

void fillTable(const BySample& gathered, ObjectTable& objects, CocoRecords& records)
{
    Attribute crowd{u"iscrowd"_s};
    objects.allocate(gathered.grouping);
    records.spans.resize(objects.size());
    crowd.flags.resize(objects.size());
    parallelRanges(objects.size(), 8192, [&](size_t begin, size_t end) {
        constexpr size_t lookAhead = 16;
        for (const Row row : rowsBetween(begin, end)) {
            // Official files list their annotations in no order, so each one is a cache miss.
            const Annotation* coming = gathered.records[std::min(row + lookAhead, end - 1)];
            __builtin_prefetch(coming);
            __builtin_prefetch(&coming->object.box.height);
            __builtin_prefetch(&coming->row);
            Annotation& record = *gathered.records[row];
            record.row = row;
            if (record.kind == Annotation::Kind::Segment)
                record.object.traits |= ObjectTable::HasMask;
            objects.set(row, record.object);
            records.spans[row] = record.span;
            crowd.flags[row] =
                record.statesCrowd ? truthOf(objects.has(row, ObjectTable::Crowd)) : Truth::Unknown;
        }
    });
    if (std::ranges::any_of(crowd.flags, [](Truth flag) { return flag != Truth::Unknown; }))
        objects.attributes.push_back(std::move(crowd));
}

void joinTwins(const TwinPairs& pairs, ObjectTable& objects, CocoRecords& records)
{
    records.twins.resize(pairs.empty() ? 0 : objects.size());
    for (const auto& [first, later] : pairs) {
        later->row = first->row;
        records.twins[first->row] = {later->span, later->object.file};
        if (!objects.has(first->row, ObjectTable::HasDetail)) {
            objects.keypoints[first->row] = later->object.keypoints;
            objects.traits[first->row] |= later->object.traits & ObjectTable::HasDetail;
        }
    }
}

void gatherCaptions(Files& files, SampleTable& samples, CocoRecords& records)
{
    std::vector<Row> owners;
    std::vector<std::string_view> texts;
    for (auto& batches : files) {
        for (auto& batch : batches) {
            for (const Annotation& record :
                 std::span(batch->records).first(batch->texts.size() > 0 ? batch->records.size() : 0)) {
                if (record.kind != Annotation::Kind::Caption)
                    continue;
                owners.push_back(record.object.sample);
                texts.push_back(batch->texts[record.object.category]);
                records.documents[record.object.file].captions.push_back({record.span, record.object.sample});
            }
        }
    }
    if (owners.empty())
        return;
    std::vector<std::string_view> ordered(texts.size());
    samples.captionsOf = Grouping::dealOut(
        texts.size(), samples.size(), [&](Row caption) { return owners[caption]; },
        [&](Row caption, Row place) { ordered[place] = texts[caption]; });
    for (const std::string_view text : ordered)
        samples.captions.append(text);
}

/// Notes the order of the file's objects. Gives the few records that need more than that.
std::vector<const Annotation*> listObjects(const BatchList<Annotation>& batches, Document& document)
{
    std::vector<std::vector<Row>> rows(batches.size());
    std::vector<std::vector<const Annotation*>> unusual(batches.size());
    parallelFor(batches.size(), [&](size_t batch) {
        std::vector<Row> own;
        own.reserve(batches[batch]->records.size());
        for (const Annotation& record : batches[batch]->records) {
            if (record.row != noRow)
                own.push_back(record.row);
            if (record.kind == Annotation::Kind::Panoptic || record.hasUnknownCategory)
                unusual[batch].push_back(&record);
        }
        rows[batch] = std::move(own);
    });
    document.objects = concatenated(rows);
    return concatenated(unusual);
}

/// What has to wait for the rows: attributes, findings and the order of the file.
void finishFile(const BatchList<Annotation>& batches, Document& document, Dataset& dataset,
                AttributeCollector& attributes)
{
    const auto report = [&](std::string_view check, const Annotation& record, const QString& message) {
        dataset.findings.push_back({check, describeProblem("annotation", record.span, message),
                                    record.object.sample, record.row, document.file->path()});
    };
    for (const Annotation* record : listObjects(batches, document)) {
        if (record->kind == Annotation::Kind::Panoptic)
            document.panoptic.push_back({record->span, record->object.sample});
        if (record->hasUnknownCategory) {
            report("reference-unknown", *record,
                   record->categoryId == noId
                       ? u"it has no category_id"_s
                       : phrase("no category has the id %1", dataset.idTexts->text(record->categoryId)));
        }
    }
    for (const auto& batch : batches) {
        for (const auto& cell : batch->cells) {
            if (const Row row = batch->records[cell.record].row; row != noRow)
                attributes.set(cell.name, row, cell.value);
        }
        for (const auto& problem : batch->problems)
            report("record-invalid", batch->records[problem.record], problem.message);
    }
}

} // namespace

void gatherObjects(Files& files, Dataset& dataset, AttributeCollector& attributes, CocoRecords& records)
{
    BySample objects(files, dataset.samples.size());
    const TwinPairs twins = files.size() > 1 ? separateTwins(objects, dataset.samples.size()) : TwinPairs();
    fillTable(objects, dataset.objects, records);
    joinTwins(twins, dataset.objects, records);
    gatherCaptions(files, dataset.samples, records);
    // Backwards, so that the attributes of the instances file are set last and win.
    for (size_t file = files.size(); file-- > 0;)
        finishFile(files[file], records.documents[file], dataset, attributes);
}

} // namespace proofsheet::coco

#include "loaders/coco/CocoEdits.h"

#include "model/base/Parallel.h"

namespace proofsheet::coco {
namespace {

/// Hands out ids above all that the source uses.
class FreshIds {
public:
    explicit FreshIds(const auto& used)
    {
        for (const SourceId id : used)
            m_next = id < (SourceId(1) << 53) ? std::max(m_next, id + 1) : m_next;
    }
    SourceId take() { return m_next++; }

private:
    SourceId m_next = 1;
};

} // namespace

SplitEdits::SplitEdits(ExportJob& job, const CocoRecords& records, QString split)
    : m_job(job), m_records(records), m_split(std::move(split))
{
    for (const Row file : rowsUpTo(records.documents.size())) {
        const Document& document = records.documents[file];
        if (std::ranges::any_of(document.images,
                                [&](const Document::SampleRecord& image) { return contains(image.sample); }))
            m_files.push_back(file);
    }
    m_isJoined =
        records.documents[m_files.front()].role.label != records.documents[m_files.back()].role.label;
    m_changesClasses =
        m_isJoined || !job.options.renamedClasses.isEmpty() || !job.options.droppedClasses.isEmpty();
}

bool SplitEdits::contains(Row sample) const
{
    const ExportItem* item = m_job.subset.item(sample);
    return item && item->mainSplit == m_split;
}

Result<> SplitEdits::prepare()
{
    for (const ExportItem& item : m_job.subset.items) {
        if (!contains(item.sample))
            continue;
        if (const QString name = m_job.placeImage(item, imageFolderFor(m_split), ExportJob::KeepsFolders);
            name != m_job.dataset.samples.name.text(item.sample))
            m_newNames.insert(item.sample, name);
        if (item.repairsSize)
            m_newSizes.insert(item.sample, item.size);
    }
    chooseCategoryIds();
    if (m_job.subset.classes.size() < m_job.dataset.categories.size())
        m_job.note(
            u"A merged class keeps the keypoint names of one of its sources. Other keys that list category ids, such as LVIS's neg_category_ids, are kept as they were."_s);
    if (m_isJoined || !m_job.options.repairs.isEmpty())
        chooseIds();
    return m_job.options.transform.isActive() || !m_job.options.repairs.isEmpty() ? moveShapes() : Result<>();
}

const Document::CategoryEntry* SplitEdits::entryOf(Row file, qint32 category) const
{
    const Category& wanted = m_job.dataset.categories[category];
    const Document::CategoryEntry* namesake = nullptr;
    for (const Document::CategoryEntry& entry : m_records.documents[file].categories) {
        if (entry.name == wanted.name && (!namesake || entry.id == wanted.id))
            namesake = &entry;
    }
    return namesake;
}

void SplitEdits::chooseCategoryIds()
{
    const Subset& subset = m_job.subset;
    m_categoryIds.assign(subset.classes.size(), noId);
    QSet<SourceId> taken;
    const auto offer = [&](qint32 category, SourceId id) {
        const qint32 merged = subset.classOf[category];
        // A class that others are merged into keeps its own id.
        const bool givesWay = merged >= 0
                              && m_job.dataset.categories[category].name != subset.classes[merged].name
                              && m_job.dataset.categoryNames().contains(subset.classes[merged].name);
        if (merged >= 0 && id != noId && m_categoryIds[merged] == noId && !taken.contains(id) && !givesWay)
            taken.insert(m_categoryIds[merged] = id);
    };
    for (const Row file : m_changesClasses ? m_files : std::vector<Row>()) {
        for (qint32 category = 0; category < qint32(subset.classOf.size()); ++category) {
            if (const Document::CategoryEntry* entry = entryOf(file, category))
                offer(category, entry->id);
        }
    }
    for (qint32 category = 0; category < qint32(subset.classOf.size()); ++category)
        offer(category, m_job.dataset.categories[category].id);
    FreshIds fresh(taken);
    for (SourceId& id : m_categoryIds)
        id = id == noId ? fresh.take() : id;
}

void SplitEdits::chooseIds()
{
    const Dataset& dataset = m_job.dataset;
    const bool repairsIds = m_job.options.repairs.contains("id-duplicate"_L1);
    const bool idsAreColours = dataset.idScope == Dataset::IdScope::Sample;
    FreshIds freshImageIds(dataset.samples.id);
    FreshIds freshObjectIds(dataset.objects.id);
    // From each id to the source split that brought it.
    QHash<SourceId, quint16> imageIds;
    QHash<SourceId, quint16> objectIds;
    for (const ExportItem& item : m_job.subset.items) {
        if (!contains(item.sample))
            continue;
        const quint16 origin = dataset.samples.imageFolder[item.sample];
        const SourceId imageId = dataset.samples.id[item.sample];
        const bool collides = imageIds.value(imageId, origin) != origin;
        if (collides || (repairsIds && imageIds.contains(imageId))) {
            m_newImageIds.insert(item.sample, freshImageIds.take());
            collides ? m_job.change(u"image ids renumbered, since they collide when files are joined"_s)
                     : m_job.repair(u"id-duplicate"_s);
        } else {
            imageIds.insert(imageId, origin);
        }
        for (const Row object : idsAreColours ? RowRange() : dataset.objects.ofSample[item.sample]) {
            const SourceId id = dataset.objects.id[object];
            if (!m_job.subset.has(object, Subset::Kept))
                continue;
            if (id == noId && repairsIds) {
                m_newObjectIds.insert(object, freshObjectIds.take());
                m_job.repair(u"id-duplicate"_s);
            } else if (m_job.subset.has(object, Subset::Renumbered)
                       || objectIds.value(id, origin) != origin) {
                m_newObjectIds.insert(object, freshObjectIds.take());
                m_job.change(u"annotation ids renumbered, since they collide when files are joined"_s,
                             m_job.subset.has(object, Subset::Renumbered) ? 0 : 1);
            } else if (id != noId) {
                objectIds.insert(id, origin);
            }
        }
    }
}

Result<> SplitEdits::moveShapes()
{
    std::mutex mutex;
    const bool transforms = m_job.options.transform.isActive();
    return parallelSteps(m_job.subset.items.size(), m_job.progress, u"Moving annotations"_s,
                         [&](size_t place) -> Result<> {
                             const ExportItem& item = m_job.subset.items[place];
                             if (!contains(item.sample) || !m_job.movesShapes(item))
                                 return {};
                             return m_job.sceneOf(item).map([&](const Scene& scene) {
                                 for (const SceneObject& object : scene.objects) {
                                     if (!transforms && !m_job.subset.has(object.row, Subset::Clipped))
                                         continue;
                                     json::Edits geometry = geometryOf(object, scene.size);
                                     if (!object.shape.coversPixels()
                                         && m_job.dataset.objects.has(object.row, ObjectTable::HasMask))
                                         geometry.emplace_back("segmentation", "[]");
                                     const std::scoped_lock lock(mutex);
                                     m_newGeometry.insert(object.row, geometry);
                                 }
                                 const std::scoped_lock lock(mutex);
                                 if (transforms)
                                     m_newSizes.insert(item.sample, scene.size);
                             });
                         });
}

QByteArray SplitEdits::spelledId(SourceId id) const
{
    return isNumeric(id) ? QByteArray::number(id) : json::quotedText(m_job.dataset.idTexts->text(id));
}

json::Edits SplitEdits::forImage(Row sample) const
{
    json::Edits edits;
    if (m_newImageIds.contains(sample))
        edits.emplace_back("id", spelledId(m_newImageIds[sample]));
    if (m_newNames.contains(sample))
        edits.emplace_back("file_name", json::quotedText(m_newNames[sample]));
    if (const QSize size = m_newSizes.value(sample); !size.isEmpty())
        edits.insert(edits.end(), {{"width", QByteArray::number(size.width())},
                                   {"height", QByteArray::number(size.height())}});
    return edits;
}

json::Edits SplitEdits::forSampleRecord(Row sample) const
{
    return m_newImageIds.contains(sample) ? json::Edits{{"image_id", spelledId(m_newImageIds[sample])}}
                                          : json::Edits();
}

void SplitEdits::noteStaleKeys(std::string_view record) const
{
    static constexpr std::array<std::string_view, 9> known{"id",           "image_id",  "category_id",
                                                           "bbox",         "area",      "iscrowd",
                                                           "segmentation", "keypoints", "num_keypoints"};
    for (const auto& [key, value] : json::partsOf(record)) {
        if (std::ranges::count(known, key) == 0)
            m_job.note(phrase("The key \"%1\" was kept as it was on annotations whose geometry changed, so "
                              "it may be stale.",
                              key.c_str()));
    }
}

json::Edits SplitEdits::forObject(Row file, Row object, std::string_view record) const
{
    const ObjectTable& objects = m_job.dataset.objects;
    json::Edits edits = m_newImageIds.isEmpty() ? json::Edits() : forSampleRecord(objects.sample[object]);
    if (m_newObjectIds.contains(object))
        edits.emplace_back("id", spelledId(m_newObjectIds[object]));
    if (m_changesClasses) {
        const SourceId id = m_categoryIds[m_job.subset.classOf[objects.category[object]]];
        const Document::CategoryEntry* entry = entryOf(file, objects.category[object]);
        if (id != (entry ? entry->id : m_job.dataset.categories[objects.category[object]].id))
            edits.emplace_back("category_id", spelledId(id));
    }
    if (!m_newGeometry.contains(object))
        return edits;
    // The object has the shapes of both its records; each record gets back only the members it had.
    const auto members = json::partsOf(record);
    std::ranges::copy_if(m_newGeometry[object], std::back_inserter(edits), [&](const auto& edit) {
        return std::ranges::any_of(members, [&](const auto& member) { return member.first == edit.first; });
    });
    noteStaleKeys(record);
    return edits;
}

Result<std::optional<QByteArray>> SplitEdits::categoriesFor(const std::vector<Row>& files) const
{
    if (!m_changesClasses)
        return std::nullopt;
    const Subset& subset = m_job.subset;
    std::map<qint32, std::pair<Row, const Document::CategoryEntry*>> sources;
    for (const Row file : files) {
        for (qint32 category = 0; category < qint32(subset.classOf.size()); ++category) {
            const qint32 merged = subset.classOf[category];
            const Document::CategoryEntry* entry = merged < 0 ? nullptr : entryOf(file, category);
            if (entry
                && (!sources.contains(merged)
                    || (entry->id == m_categoryIds[merged] && sources[merged].first == file)))
                sources[merged] = {file, entry};
        }
    }
    QByteArrayList records;
    for (const auto& [merged, source] : sources) {
        const auto& [file, entry] = source;
        const Result<QByteArray> record =
            m_records.documents[file].file->bytes(entry->span.offset, entry->span.length);
        if (!record)
            return fail(record.error());
        json::Edits edits;
        if (entry->id != m_categoryIds[merged])
            edits.emplace_back("id", spelledId(m_categoryIds[merged]));
        if (entry->name != subset.classes[merged].name)
            edits.emplace_back("name", json::quotedText(subset.classes[merged].name));
        records.append(json::edited(record->toStdString(), edits));
    }
    return json::joined(records);
}

} // namespace proofsheet::coco

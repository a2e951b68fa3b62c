#include "loaders/predictions/Matcher.h"

#include "loaders/coco/CocoObjects.h"
#include "loaders/common/TextFile.h"
#include "loaders/common/Tokens.h"

namespace proofsheet::predictions {
namespace {

using coco::Annotation;

class ResultsReader {
public:
    ResultsReader(const Dataset& truth, Matcher& matcher, Predictions& into, coco::ParsedFile& parsed)
        : m_truth(truth), m_matcher(matcher), m_into(into), m_parsed(parsed), m_ids(*into.dataset.idTexts)
    {
        for (const auto& batch : parsed.images) {
            for (const coco::Image& image : batch->records) {
                if (image.name != noRow)
                    m_imageNames.insert(image.id, batch->texts.text(image.name));
            }
        }
        for (const auto& batch : parsed.categories) {
            for (const coco::CategoryRecord& record : batch->records)
                m_classNames.insert(record.category.id, record.category.name);
        }
    }

    void resolve()
    {
        for (const auto& batch : m_parsed.annotations) {
            std::vector<bool> hasScore(batch->records.size());
            for (auto& cell : batch->cells) {
                if (const auto* spelled = std::get_if<std::string>(&cell.value);
                    spelled && cell.name == "score")
                    cell.value = parseNumber(*spelled).value_or(missingNumber);
                const double* score = std::get_if<double>(&cell.value);
                if (cell.name == "score" && score && std::isfinite(*score))
                    hasScore[cell.record] = true;
                else if (const auto* name = std::get_if<std::string>(&cell.value);
                         name && cell.name == "file_name")
                    m_imageNames.insert(batch->records[cell.record].imageId, toText(*name));
            }
            std::erase_if(batch->cells,
                          [&](const auto& cell) { return cell.name != "score" || !hasScore[cell.record]; });
            for (size_t i = 0; i < hasScore.size(); ++i)
                resolve(batch->records[i], hasScore[i]);
        }
        const bool classesHaveIds = std::ranges::any_of(
            m_truth.categories, [](const Category& category) { return category.id != noId; });
        m_into.notes.append(phrase("Images are matched by %1, and classes by %2.",
                                   m_imageNames.isEmpty() ? "id" : "name",
                                   !m_classNames.isEmpty() ? u"name"_s
                                   : classesHaveIds        ? u"id"_s
                                                    : phrase("number, from %1: %2", m_truth.firstClassNumber,
                                                             listed(m_truth.categoryNames()))));
    }

private:
    Row sampleOf(SourceId id)
    {
        if (!m_samples.contains(id))
            m_samples[id] = m_imageNames.isEmpty() ? m_matcher.sampleWithId(m_ids.text(id))
                                                   : m_matcher.sampleNamed(m_imageNames.value(id));
        return m_samples[id];
    }

    qint32 classOf(SourceId id)
    {
        if (m_classes.contains(id))
            return m_classes[id];
        if (!m_classNames.isEmpty())
            return m_classes[id] = m_classNames.contains(id) ? m_matcher.classNamed(m_classNames[id]) : -1;
        const auto found = std::ranges::find_if(m_truth.categories, [&](const Category& category) {
            if (category.id == noId)
                return id == &category - m_truth.categories.data() + m_truth.firstClassNumber;
            return m_truth.idTexts->text(category.id) == m_ids.text(id);
        });
        return m_classes[id] =
                   found == m_truth.categories.end() ? -1 : qint32(found - m_truth.categories.begin());
    }

    void resolve(Annotation& record, bool hasScore)
    {
        ObjectTable::Record& object = record.object;
        const bool isUsable =
            record.kind == Annotation::Kind::Object && hasScore && object.box.isFinite()
            && (object.traits & (ObjectTable::HasBox | ObjectTable::HasMask | ObjectTable::HasDetail));
        object.sample = sampleOf(record.imageId);
        object.category = classOf(record.categoryId);
        object.traits &= ~ObjectTable::Crowd;
        // pycocotools goes by the first record, and gives a bare list's areas itself.
        if (isUsable && std::exchange(m_isFirst, false))
            m_into.hasOwnBoxes =
                (object.traits & ObjectTable::HasBox) && !(object.traits & ObjectTable::DerivedBox);
        object.declaredArea = missingNumber;
        if (isUsable && object.sample != noRow && object.category >= 0)
            return;
        record.kind = Annotation::Kind::Unusable;
        if (!isUsable)
            m_matcher.countUnusable(phrase("the one at byte %1", QString::number(record.span.offset)));
        else if (object.sample == noRow)
            m_matcher.countUnknownImage(
                m_imageNames.value(record.imageId, u"id "_s + m_ids.text(record.imageId)));
        else
            m_matcher.countUnknownClass(
                m_classNames.value(record.categoryId, u"id "_s + m_ids.text(record.categoryId)));
    }

    const Dataset& m_truth;
    Matcher& m_matcher;
    Predictions& m_into;
    coco::ParsedFile& m_parsed;
    const IdTexts& m_ids;
    QHash<SourceId, QString> m_imageNames;
    QHash<SourceId, QString> m_classNames;
    QHash<SourceId, Row> m_samples;
    QHash<SourceId, qint32> m_classes;
    bool m_isFirst = true;
};

} // namespace

Result<> readCocoResults(const Dataset& truth, Matcher& matcher, Predictions& into, Progress& progress)
{
    Dataset& dataset = into.dataset;
    Result<coco::ParsedFile> parsed = openAsUtf8(*truth.source, into.path).and_then([&](const FilePtr& file) {
        progress.begin(u"Reading predictions"_s, file->size());
        return coco::parseFile(file, *dataset.idTexts, progress);
    });
    if (!parsed)
        return fail(parsed.error());
    ResultsReader(truth, matcher, into, *parsed).resolve();

    auto records = std::make_shared<coco::CocoRecords>();
    records->documents.push_back({parsed->file});
    dataset.files.push_back({into.path, parsed->file->stamp()});
    std::vector<coco::BatchList<Annotation>> files;
    files.push_back(std::move(parsed->annotations));
    AttributeCollector attributes;
    coco::gatherObjects(files, dataset, attributes, *records);
    dataset.records = records;
    for (Attribute& score : attributes.finish(dataset.objects.size()))
        into.scores = std::move(score.numbers);
    return {};
}

} // namespace proofsheet::predictions

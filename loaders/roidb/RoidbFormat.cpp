#include "loaders/common/DatasetBuilder.h"
#include "loaders/roidb/Pickle.h"
#include "model/files/Impostor.h"
#include "model/files/Path.h"
#include "model/geometry/RunText.h"

#include <QRegularExpression>

namespace proofsheet {
namespace roidb {
namespace {

using pickle::Document;
using pickle::Value;

/// Keeps the parsed pickles for their gt_poly, which holds COCO's segmentations as they were.
class Segmentations final : public Records {
public:
    std::deque<Document> documents;
    std::vector<Value> ofObject;

    Result<SampleShapes> shapes(const Dataset& dataset, Row sample) const override
    {
        SampleShapes shapes;
        for (const Row object : dataset.objects.ofSample[sample])
            shapes.objects.push_back(shapeOf(documents[dataset.objects.file[object]], ofObject[object]));
        return shapes;
    }

private:
    static Shape shapeOf(const Document& document, Value segmentation)
    {
        constexpr size_t mostRings = 1000;
        Shape shape;
        if (segmentation.kind == Value::Dict) {
            const Value counts = document.member(segmentation, "counts");
            const auto numbers = [&](Value value) {
                return document.numbers(value).value_or(std::vector<double>());
            };
            shape.setRunLengths(numbers(document.member(segmentation, "size")),
                                counts.kind == Value::Text ? decodeRuns(document.text(counts))
                                                           : Shape::wholeRuns(numbers(counts)));
            return shape;
        }
        const std::span<const Value> rings = document.items(segmentation);
        for (const Value ring : rings.first(std::min(rings.size(), mostRings)))
            shape.addPolygon(document.numbers(ring).value_or(std::vector<double>()));
        return shape;
    }
};

QString splitIn(const QString& file)
{
    static const QRegularExpression separators(u"[^A-Za-z0-9]+"_s);
    for (const QString& word : path::stem(file).toString().split(separators)) {
        if (!standardSplit(word).isEmpty())
            return word;
    }
    return {};
}

class Reader {
public:
    explicit Reader(const ReadContext& context) : m_context(context), m_builder(context) {}

    Result<Dataset> read()
    {
        m_context.progress.begin(u"Reading annotations"_s);
        for (const QString& file : m_context.reading.paths) {
            if (const Result<> added = addFile(file); !added)
                return fail(added.error().message, file, added.error().code);
        }
        m_builder.dataset.records = m_records;
        return m_builder.finish();
    }

private:
    Result<> addFile(const QString& filePath)
    {
        const Result<FilePtr> file = m_context.source().open(filePath);
        const Result<QByteArray> bytes =
            file.and_then([](const FilePtr& opened) { return readWhole(*opened); });
        if (!bytes)
            return fail(bytes.error());
        if (const QString impostor = describeImpostor(*bytes); !impostor.isEmpty())
            return fail(impostor);
        Result<Document> parsed = Document::parse({bytes->constData(), size_t(bytes->size())});
        if (!parsed)
            return fail(parsed.error());
        const Document& document = m_records->documents.emplace_back(std::move(*parsed));
        const std::span<const Value> pair = document.items(document.root);
        if (pair.size() != 2 || pair[0].kind != Value::List || pair[1].kind != Value::Dict)
            return fail(u"this pickle is not a pair of records and class ids"_s);

        addClasses(document, pair[1]);
        SampleTable& samples = m_builder.dataset.samples;
        const Row first = samples.size();
        const Row firstObject = m_builder.objectCount();
        const QString label = splitIn(filePath);
        m_builder.addFile(filePath, (*file)->stamp());
        qint64 nameBytes = 0;
        for (const Value& record : document.items(pair[0])) {
            addRecord(document, record, &record - document.items(pair[0]).data(), m_builder.split(label));
            // A record can be listed again for two bytes, so what a file yields is bounded by its size.
            nameBytes += qint64(document.text(document.member(record, "im_file")).size());
            if (qint64(m_builder.objectCount() - firstObject) + nameBytes / 8 > bytes->size())
                return fail(u"the pickle repeats its records more than any dataset does"_s, {},
                            Error::Code::TooLarge);
        }
        m_builder.addImageFolder(findImageFolder(
            m_context, {path::parent(filePath), label, {}, samples.name, {first, samples.size()}}));
        return {};
    }

    void addClasses(const Document& document, Value classes)
    {
        std::map<double, std::string_view> byId;
        const std::span<const Value> entries = document.items(classes);
        for (size_t i = 0; i + 1 < entries.size(); i += 2) {
            if (std::isfinite(entries[i + 1].number))
                byId[entries[i + 1].number] = document.text(entries[i]);
        }
        m_categoryOfId.clear();
        for (const auto& [id, name] : byId)
            m_categoryOfId[id] = m_builder.category(name);
        m_builder.dataset.firstClassNumber = !byId.empty() && byId.begin()->first >= 1 ? 1 : 0;
    }

    void addRecord(const Document& document, Value record, qsizetype number, SplitSet split)
    {
        const auto numbers = [&](std::string_view key) {
            return document.numbers(document.member(record, key)).value_or(std::vector<double>());
        };
        const auto whole = [&](std::string_view key, double otherwise) {
            const std::vector<double> values = numbers(key);
            return !values.empty() && std::abs(values.front()) < (key == "im_id" ? 9e15 : 1e9)
                       ? values.front()
                       : otherwise;
        };
        const QString& file = m_builder.dataset.files.back().path;
        const std::string_view name = document.text(document.member(record, "im_file"));
        if (name.empty())
            return m_builder.report("record-invalid", phrase("record %1 has no im_file", number + 1), file);
        const Row sample = m_builder.dataset.samples.append(
            {tidyImageName(name), SourceId(whole("im_id", double(noId))),
             QSize(int(whole("w", 0)), int(whole("h", 0))), split, Row(m_builder.dataset.files.size() - 1),
             m_builder.nextImageFolder()});
        const std::vector<double> corners = numbers("gt_bbox");
        const std::vector<double> classes = numbers("gt_class");
        if (corners.size() != 4 * classes.size())
            return m_builder.report(
                "record-invalid",
                phrase("in record %1, gt_bbox and gt_class do not fit each other", number + 1), file, sample);

        const std::vector<double> crowds = numbers("is_crowd");
        const std::vector<double> difficult = numbers("difficult");
        const std::span<const Value> segmentations = document.items(document.member(record, "gt_poly"));
        // Only records made from COCO have an entry in gt_poly for each box, and there x2 is x + w - 1.
        const bool isFromCoco = segmentations.size() == classes.size();
        for (size_t i = 0; i < classes.size(); ++i) {
            const double* box = &corners[4 * i];
            const double extra = isFromCoco ? 1 : 0;
            const Value segmentation = isFromCoco ? segmentations[i] : Value();
            const bool isCrowd = i < crowds.size() && crowds[i] != 0;
            const auto known =
                std::isnan(classes[i]) ? m_categoryOfId.end() : m_categoryOfId.find(classes[i]);
            const int traits = ObjectTable::HasBox | (isCrowd ? ObjectTable::Crowd : 0)
                               | (document.items(segmentation).empty() ? 0 : ObjectTable::HasMask);
            const Row object = m_builder.addObject(
                {.category = known == m_categoryOfId.end() ? m_builder.category("unknown") : known->second,
                 .box = {box[0], box[1], box[2] - box[0] + extra, box[3] - box[1] + extra},
                 .traits = quint8(traits)});
            m_records->ofObject.push_back(segmentation);
            if (i < crowds.size())
                m_builder.objectAttributes.set("iscrowd", object, isCrowd);
            if (i < difficult.size())
                m_builder.objectAttributes.set("difficult", object, difficult[i] != 0);
            if (known == m_categoryOfId.end())
                m_builder.report("reference-unknown", phrase("no class has the id %1", classes[i]), file,
                                 sample, object);
        }
    }

    const ReadContext& m_context;
    DatasetBuilder m_builder;
    std::shared_ptr<Segmentations> m_records = std::make_shared<Segmentations>();
    std::map<double, qint32> m_categoryOfId;
};

/// train.roidb and val.roidb are the splits of one dataset; two files of one split are rivals.
Detection detect(const Survey& survey)
{
    Detection detection;
    for (const Survey::Folder& folder : survey.folders) {
        QStringList files = folder.filesOfType(u"roidb");
        std::ranges::stable_sort(files, splitPrecedes, splitIn);
        QStringList families;
        const size_t first = detection.readings.size();
        for (const QString& file : std::as_const(files)) {
            const QString family = path::stem(file).toString().remove(splitIn(file));
            if (!families.contains(family)) {
                families.append(family);
                detection.readings.push_back({folder.path});
            }
            detection.readings[first + families.indexOf(family)].paths.append(file);
        }
    }
    return detection;
}

} // namespace
} // namespace roidb

extern const Format roidbFormat{
    .name = "roidb",
    .title = "PaddleDetection roidb",
    .looksFor = "a .roidb pickle",
    .detect = roidb::detect,
    .read = [](const ReadContext& context) { return roidb::Reader(context).read(); },
};

} // namespace proofsheet

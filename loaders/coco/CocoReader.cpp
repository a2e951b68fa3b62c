#include "loaders/coco/CocoReader.h"

#include "loaders/coco/CocoCategories.h"
#include "loaders/coco/CocoObjects.h"
#include "loaders/common/DatasetBuilder.h"
#include "loaders/common/TextFile.h"
#include "model/base/Parallel.h"
#include "model/files/Path.h"

namespace proofsheet::coco {
namespace {

/// Turns the parsed files into one dataset. The files of a split follow each other, and share samples.
class Assembler {
public:
    explicit Assembler(const ReadContext& context) : m_context(context), m_builder(context) {}

    Result<Dataset> assemble()
    {
        const QStringList& paths = m_context.reading.paths;
        qint64 bytes = 0;
        for (const QString& file : paths)
            bytes += m_context.source().stat(file).value_or(FileStamp{}).size;
        m_context.progress.begin(u"Reading annotations"_s, bytes);
        for (const QString& file : paths) {
            if (Result<> added = addFile(file); !added)
                return fail(added.error());
        }
        finishSplit();
        gatherObjects(m_parsed, m_builder.dataset, m_builder.objectAttributes, *m_records);
        m_builder.dataset.idScope =
            m_records->documents.front().panoptic.empty() ? Dataset::IdScope::File : Dataset::IdScope::Sample;
        m_builder.dataset.records = m_records;
        return m_builder.finish();
    }

private:
    Result<> addFile(const QString& filePath)
    {
        Result<ParsedFile> parsed =
            openAsUtf8(m_context.source(), filePath).and_then([&](const FilePtr& file) {
                return parseFile(file, *m_builder.dataset.idTexts, m_context.progress);
            });
        if (!parsed)
            return fail(parsed.error());
        if (!parsed->has("images"_L1))
            return fail(u"this COCO file has no list of images"_s, filePath);
        if (Result<> same = m_context.source().confirmUnchanged(filePath, parsed->file->stamp()); !same)
            return same;

        const FileRole role = roleOf(m_context.survey, filePath);
        if (!m_records->documents.empty() && m_records->documents.back().role.label != role.label)
            finishSplit();
        m_file = m_builder.addFile(filePath, parsed->file->stamp());
        m_records->documents.push_back({parsed->file, role, parsed->members});
        addImages(*parsed);
        parsed->images.clear();
        resolveAnnotations(*parsed);
        m_parsed.push_back(std::move(parsed->annotations));
        return {};
    }

    Document& document() { return m_records->documents.back(); }

    void report(std::string_view check, const QString& message, Row sample = noRow)
    {
        m_builder.dataset.findings.push_back({check, message, sample, noRow, document().file->path()});
    }

    void finishSplit()
    {
        const SampleTable& samples = m_builder.dataset.samples;
        const FileRole& role = document().role;
        const RowRange rows{m_splitStart, samples.size()};
        m_builder.addImageFolder(findImageFolder(m_context, {role.base, role.label, {}, samples.name, rows}));
        m_splitStart = samples.size();
    }

    void addImages(const ParsedFile& parsed)
    {
        SampleTable& samples = m_builder.dataset.samples;
        QMultiHash<std::string, Row> earlier;
        for (const Row sample : RowRange{m_splitStart, samples.size()})
            earlier.insert(std::string(samples.name[sample]), sample);
        const SplitSet split = m_builder.split(document().role.label);
        m_sampleOfId = indexFor(parsed.images, &Image::id);
        size_t count = 0;
        for (const auto& batch : parsed.images)
            count += batch->records.size();
        samples.reserveMore(count);
        document().images.reserve(count);
        for (const auto& batch : parsed.images) {
            std::vector<Row> rows;
            for (const Image& image : batch->records) {
                Row& sample = rows.emplace_back(noRow);
                if (image.name == noRow)
                    continue;
                const std::string_view name = batch->texts[image.name];
                if (!earlier.isEmpty())
                    sample = sameImage(earlier.values(std::string(name)), image.id);
                if (sample == noRow)
                    sample = samples.append(
                        {name, image.id, image.size, split, m_file, m_builder.nextImageFolder()});
                document().images.push_back({image.span, sample});
                rememberId(image.id, sample);
            }
            for (const auto& cell : batch->cells) {
                if (rows[cell.record] != noRow)
                    m_builder.sampleAttributes.set(cell.name, rows[cell.record], cell.value);
            }
            for (const auto& problem : batch->problems)
                report("record-invalid",
                       describeProblem("image", batch->records[problem.record].span, problem.message),
                       rows[problem.record]);
        }
    }

    /// Among an earlier file's samples of the same name, the one with this id, or the only one.
    Row sameImage(const QList<Row>& namesakes, SourceId id) const
    {
        const auto match = std::ranges::find(
            namesakes, id, [&](Row sample) { return m_builder.dataset.samples.id[sample]; });
        if (match != namesakes.end())
            return *match;
        return namesakes.size() == 1 ? namesakes.first() : noRow;
    }

    void rememberId(SourceId id, Row sample)
    {
        if (id != noId && m_sampleOfId.set(id, sample) != noRow) {
            report(
                "id-duplicate",
                phrase(
                    "the image id %1 is used again; as in pycocotools, this later image gets the annotations",
                    m_builder.dataset.idTexts->text(id)),
                sample);
        }
    }

    void resolveAnnotations(ParsedFile& parsed)
    {
        CategoryIds categories(parsed, m_builder.dataset, document());
        std::vector<std::vector<Annotation*>> unresolved(parsed.annotations.size());
        parallelFor(parsed.annotations.size(), [&](size_t batch) {
            for (Annotation& record : parsed.annotations[batch]->records) {
                ObjectTable::Record& object = record.object;
                object.file = m_file;
                object.sample = m_sampleOfId.find(record.imageId);
                // An annotation with a box is an object, even if it has a caption too.
                if (record.kind == Annotation::Kind::Caption && (object.traits & ObjectTable::HasBox))
                    record.kind = Annotation::Kind::Object;
                if (record.isObject())
                    object.category = categories.find(record.categoryId);
                if (record.kind != Annotation::Kind::Unusable
                    && (object.sample == noRow || object.category < 0))
                    unresolved[batch].push_back(&record);
            }
        });
        for (const auto& records : unresolved) {
            for (Annotation* record : records)
                settle(*record, categories);
        }
    }

    void settle(Annotation& record, CategoryIds& categories)
    {
        if (record.object.sample != noRow) {
            record.object.category = categories.addUnknown(record.categoryId);
            record.hasUnknownCategory = categories.isDeclared();
            return;
        }
        record.kind = Annotation::Kind::Unusable;
        const QString image = m_builder.dataset.idTexts->text(record.imageId);
        report(image.isEmpty() ? "record-invalid" : "reference-unknown",
               describeProblem("annotation", record.span,
                               image.isEmpty() ? u"it has no image_id, and is left out"_s
                                               : phrase("no image has the id %1, so it is left out", image)));
    }

    const ReadContext& m_context;
    DatasetBuilder m_builder;
    std::shared_ptr<CocoRecords> m_records = std::make_shared<CocoRecords>();
    std::vector<BatchList<Annotation>> m_parsed;
    Row m_file = 0;
    Row m_splitStart = 0;
    IdIndex m_sampleOfId;
};

} // namespace

Result<Dataset> read(const ReadContext& context)
{
    return Assembler(context).assemble();
}

} // namespace proofsheet::coco

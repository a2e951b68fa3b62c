#include "loaders/coco/CocoEdits.h"

#include "model/base/InOrder.h"
#include "model/files/Path.h"

namespace proofsheet::coco {
namespace {

/// Writes one file of a lossless export from the source files of its kind.
class FileCopier {
public:
    FileCopier(ExportJob& job, const CocoRecords& records, const SplitEdits& edits, std::vector<Row> files,
               const QString& name)
        : m_job(job),
          m_records(records),
          m_edits(edits),
          m_files(std::move(files)),
          m_name(name),
          m_stream(job.output, name)
    {}

    /// The top-level members are those of the first file, in its order.
    Result<> write()
    {
        std::vector<Member> members = m_records.documents[m_files.front()].members;
        if (m_files.size() > 1 && std::ranges::count(members, "annotations"_L1, &Member::key) == 0)
            members.push_back({u"annotations"_s});
        const char* separator = "{";
        for (const Member& member : members) {
            m_stream.append(std::exchange(separator, ",\n"));
            Result<> written = member.key == "images"_L1 ? writeArray("images", &FileCopier::addImages)
                               : member.key == "annotations"_L1
                                   ? writeArray("annotations", &FileCopier::addAnnotations)
                                   : writeMember(member);
            if (!written)
                return written;
        }
        m_stream.append("}\n");
        return m_stream.close();
    }

private:
    /// Gives a record's edits, from its place in the list and its text.
    using Editor = std::function<json::Edits(size_t, std::string_view)>;

    Result<> writeMember(const Member& member)
    {
        const File& file = *m_records.documents[m_files.front()].file;
        const Result<std::optional<QByteArray>> replaced =
            member.key == "categories"_L1 ? m_edits.categoriesFor(m_files) : std::nullopt;
        const Result<QByteArray> value = replaced.and_then([&](const std::optional<QByteArray>& text) {
            return text ? *text : file.bytes(member.span.offset, member.span.length);
        });
        if (!value)
            return fail(value.error());
        if (const auto broken =
                json::parse('[' + *value + ']', [](json::Value whole) { json::validate(whole); }))
            return fail(
                json::errorAt(file, member.span.offset, phrase("in \"%1\", %2", member.key, *broken)));
        m_stream.append(json::quotedText(member.key) + ':' + *value);
        return {};
    }

    Result<> writeArray(const char* key, Result<> (FileCopier::*add)(ArrayWriter&, Row))
    {
        ArrayWriter array(m_stream, key);
        for (const Row file : m_files) {
            if (Result<> added = (this->*add)(array, file); !added)
                return added;
        }
        array.finish();
        return {};
    }

    std::pair<std::vector<json::Span>, std::vector<Row>>
    selected(const std::vector<Document::SampleRecord>& records) const
    {
        std::pair<std::vector<json::Span>, std::vector<Row>> kept;
        for (const auto& [span, sample] : records) {
            if (m_edits.contains(sample)) {
                kept.first.push_back(span);
                kept.second.push_back(sample);
            }
        }
        return kept;
    }

    Result<> addImages(ArrayWriter& array, Row file)
    {
        const auto images = selected(m_records.documents[file].images);
        return copy(array, file, images.first,
                    [&](size_t i, std::string_view) { return m_edits.forImage(images.second[i]); });
    }

    /// In the order of the file. That is no order of the table, so each is first boiled down to a bit.
    std::vector<Row> keptObjects(const Document& document) const
    {
        const ObjectTable& table = m_job.dataset.objects;
        std::vector<bool> isKept(table.size());
        for (const ExportItem& item : m_job.subset.items) {
            for (const Row object : m_edits.contains(item.sample) ? table.ofSample[item.sample] : RowRange())
                isKept[object] = m_job.subset.has(object, Subset::Kept);
        }
        std::vector<Row> objects = document.objects;
        std::erase_if(objects, [&](Row object) { return !isKept[object]; });
        return objects;
    }

    Result<> addAnnotations(ArrayWriter& array, Row file)
    {
        const Document& document = m_records.documents[file];
        if (!document.panoptic.empty())
            return addPanoptic(array, file);
        const std::vector<Row> objects = keptObjects(document);
        std::vector<json::Span> spans(objects.size());
        parallelRanges(objects.size(), 65536, [&](size_t begin, size_t end) {
            for (size_t i = begin; i < end; ++i)
                spans[i] = m_records.spanIn(file, objects[i]);
        });
        const auto captions = selected(document.captions);
        const SourceId firstCaptionId =
            std::exchange(m_nextCaptionId, m_nextCaptionId + SourceId(captions.first.size()));
        m_job.change(u"caption ids renumbered, since files are joined"_s,
                     m_edits.isJoined() ? qint64(captions.first.size()) : 0);
        return copy(
                   array, file, spans,
                   [&](size_t i, std::string_view record) {
                       return m_edits.forObject(file, objects[i], record);
                   },
                   [&](size_t i) { m_job.dropObject(objects[i]); })
            .and_then([&] {
                return copy(array, file, captions.first, [&](size_t i, std::string_view) {
                    json::Edits edits = m_edits.forSampleRecord(captions.second[i]);
                    if (m_edits.isJoined())
                        edits.emplace_back("id", QByteArray::number(firstCaptionId + SourceId(i)));
                    return edits;
                });
            });
    }

    /// A segment that is left out stays in the PNG, where an id that nothing lists counts as unlabelled.
    Result<> addPanoptic(ArrayWriter& array, Row file)
    {
        const auto annotations = selected(m_records.documents[file].panoptic);
        QStringList pictures;
        for (size_t i = 0; i < annotations.first.size(); ++i) {
            const Result<FilePtr> picture =
                m_records.segmentImagePath(file, annotations.first[i]).and_then([&](const QString& place) {
                    return m_job.dataset.source->open(place);
                });
            QString name = picture ? safeName(path::fileName((*picture)->path()).toString()) : QString();
            if (picture && m_pictures.contains(name))
                name = QString::number(annotations.second[i]) + u'_' + name;
            m_pictures.insert(name);
            pictures.append(name);
            if (!picture)
                m_job.lose(u"panoptic PNGs that are missing from the source"_s);
            else if (Result<> copied = m_job.output.copy(
                         phrase("annotations/%1/%2", path::stem(m_name).toString(), name), **picture);
                     !copied)
                return copied;
        }
        return copy(array, file, annotations.first, [&](size_t i, std::string_view record) {
            json::Edits edits = m_edits.forSampleRecord(annotations.second[i]);
            if (!pictures.at(qsizetype(i)).isEmpty())
                edits.emplace_back("file_name", json::quotedText(pictures.at(qsizetype(i))));
            for (const auto& [key, value] : json::partsOf(record)) {
                if (key == "segments_info")
                    edits.emplace_back("segments_info", keptSegments(file, annotations.second[i], value));
            }
            return edits;
        });
    }

    QByteArray keptSegments(Row file, Row sample, std::string_view segments) const
    {
        QByteArrayList kept;
        const RowRange objects = m_job.dataset.objects.ofSample[sample];
        Row object = objects.first;
        for (const auto& [key, segment] : json::partsOf(segments)) {
            if (!segment.starts_with('{') || !objects.contains(object)
                || !m_job.subset.has(object++, Subset::Kept))
                continue;
            json::Edits edits = m_edits.forObject(file, object - 1, segment);
            std::erase_if(edits, [](const auto& edit) { return edit.first == "image_id"; });
            kept.append(json::edited(segment, edits));
        }
        if (kept.size() < qsizetype(objects.size()))
            m_job.note(u"Segments that are left out stay in the PNGs, under ids that nothing lists."_s);
        return json::joined(kept);
    }

    /// Reads, checks and edits on all cores, a wave at a time so that little is held in memory.
    Result<> copy(ArrayWriter& array, Row file, std::span<const json::Span> spans, const Editor& editsFor,
                  const std::function<void(size_t)>& onBroken = {})
    {
        const auto edit = [&](size_t place, std::string_view record, QByteArray& text) {
            if (!json::isValid(record)) {
                m_job.lose(u"records whose JSON is broken"_s);
                if (onBroken)
                    onBroken(place);
                return;
            }
            text += text.isEmpty() ? "" : ",\n";
            if (const json::Edits edits = editsFor(place, record); edits.empty())
                text.append(record.data(), qsizetype(record.size()));
            else
                text += json::edited(record, edits);
        };
        constexpr size_t recordsPerChunk = 512;
        std::vector<QByteArray> chunks(64);
        m_job.progress.begin(u"Writing "_s + path::fileName(m_name).toString(), qint64(spans.size()));
        for (size_t wave = 0; wave < spans.size(); wave += chunks.size() * recordsPerChunk) {
            const auto editChunk = [&](size_t chunk) {
                const size_t first = std::min(spans.size(), wave + chunk * recordsPerChunk);
                QByteArray& text = chunks[chunk];
                text.resize(0);
                return json::readSpans(
                    *m_records.documents[file].file,
                    spans.subspan(first, std::min(recordsPerChunk, spans.size() - first)),
                    [&](size_t i, std::string_view record) { edit(first + i, record, text); });
            };
            const auto writeChunk = [&](size_t chunk, const Result<>& read) {
                return read.map([&] { array.add(chunks[chunk]); });
            };
            Progress unwatched;
            const Result<> written = parallelInOrder(chunks.size(), unwatched, {}, editChunk, writeChunk);
            if (!written || m_job.progress.cancelled())
                return written ? cancellation() : written;
            m_job.progress.advance(std::ssize(chunks) * qint64(recordsPerChunk));
        }
        return {};
    }

    ExportJob& m_job;
    const CocoRecords& m_records;
    const SplitEdits& m_edits;
    std::vector<Row> m_files;
    QString m_name;
    Output::Stream m_stream;
    SourceId m_nextCaptionId = 1;
    QSet<QString> m_pictures;
};

} // namespace

Result<> copyRecords(ExportJob& job)
{
    const auto& records = static_cast<const CocoRecords&>(*job.dataset.records);
    if (job.dataset.idScope == Dataset::IdScope::Sample && job.options.transform.isActive()) {
        job.note(
            u"Panoptic segments are written as instances with run-length masks, since the transform moves their pixels."_s);
        return convert(job);
    }
    for (const QString& split : job.subset.mainSplits()) {
        SplitEdits edits(job, records, split);
        if (Result<> prepared = edits.prepare(); !prepared)
            return prepared;
        std::map<FileRole::Kind, std::vector<Row>> byKind;
        for (const Row file : edits.files()) {
            const Document& document = records.documents[file];
            const FileRole::Kind named =
                document.role.kind == FileRole::Other ? FileRole::Instances : document.role.kind;
            byKind[document.panoptic.empty() ? named : FileRole::Panoptic].push_back(file);
        }
        for (const auto& [kind, files] : byKind) {
            if (Result<> written =
                    FileCopier(job, records, edits, files, annotationPathFor(kind, split)).write();
                !written)
                return written;
        }
    }
    return {};
}

} // namespace proofsheet::coco

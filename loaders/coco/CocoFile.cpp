#include "loaders/coco/CocoFile.h"

#include "loaders/coco/CocoShape.h"
#include "model/base/Parallel.h"
#include "model/files/Impostor.h"

namespace proofsheet::coco {
namespace {

class FileParser {
public:
    FileParser(FilePtr file, IdTexts& idTexts, Progress& progress, qint64 pieceSize)
        : m_parsed{std::move(file)},
          m_scanner(*m_parsed.file),
          m_idTexts(idTexts),
          m_progress(progress),
          m_pieceSize(pieceSize)
    {}

    Result<ParsedFile> parse()
    {
        const File& file = *m_parsed.file;
        if (const QString impostor = describeImpostor(file.bytes(0, 64).value_or("?")); !impostor.isEmpty())
            return fail(impostor, file.path());
        m_parsed.isBareList = m_scanner.peek() == '[';
        if (Result<> read = m_parsed.isBareList ? readArray(m_parsed.annotations) : readMembers(); !read)
            return fail(read.error());
        if (m_scanner.peek() != json::Scanner::endOfFile)
            return fail(m_scanner.complaint("the end of the file"));
        return deriveMissingBoxes().map([&] { return std::move(m_parsed); });
    }

private:
    Result<> readMembers()
    {
        if (!m_scanner.take('{'))
            return fail(m_scanner.complaint("{"));
        for (bool first = true; !m_scanner.take('}'); first = false) {
            if (!first && !m_scanner.take(','))
                return fail(m_scanner.complaint("a comma or }"));
            if (Result<> read =
                    m_scanner.takeKey().and_then([&](const QString& key) { return readMember(key); });
                !read)
                return read;
        }
        return {};
    }

    Result<> readMember(const QString& key)
    {
        const bool isArray = m_scanner.peek() == '[';
        const qint64 start = m_scanner.offset();
        Result<> read;
        if (isArray && key == "images"_L1)
            read = readArray(m_parsed.images);
        else if (isArray && key == "annotations"_L1)
            read = readArray(m_parsed.annotations);
        else if (isArray && key == "categories"_L1)
            read = readArray(m_parsed.categories);
        else if (m_scanner.peek() != 'n' && (key == "images"_L1 || key == "annotations"_L1))
            read = fail(m_scanner.complaint("a list"));
        else
            read = m_scanner.skipValue().map([](json::Span) {});
        std::erase_if(m_parsed.members, [&](const Member& member) { return member.key == key; });
        m_parsed.members.push_back({key, {start, m_scanner.offset() - start}});
        return read;
    }

    template <class Record>
    Result<> readArray(BatchList<Record>& into)
    {
        const auto makeBatch = [this] { return std::make_unique<Batch<Record>>(m_idTexts); };
        return json::readRecordArray(*m_parsed.file, m_scanner, makeBatch, m_progress, m_pieceSize)
            .map([&](json::Batches batches) {
                into.clear();
                for (auto& batch : batches)
                    into.emplace_back(static_cast<Batch<Record>*>(batch.release()));
            });
    }

    Result<> deriveMissingBoxes()
    {
        Progress unwatched;
        return parallelSteps(m_parsed.annotations.size(), unwatched, {}, [&](size_t index) {
            if (!m_parsed.annotations[index]->lacksBoxes)
                return Result<>();
            std::vector<json::Span> spans;
            std::vector<ObjectTable::Record*> objects;
            for (Annotation& record : m_parsed.annotations[index]->records) {
                if (record.lacksBox()) {
                    spans.push_back(record.span);
                    objects.push_back(&record.object);
                }
            }
            return json::readSpans(*m_parsed.file, spans, [&](size_t place, std::string_view text) {
                const Shape shape = readShape(text);
                ObjectTable::Record& object = *objects[place];
                if (const auto box = shape.coversPixels() ? shape.coveredBounds() : shape.keypointBounds()) {
                    object.box = *box;
                    object.traits |= ObjectTable::HasBox | ObjectTable::DerivedBox;
                }
            });
        });
    }

    ParsedFile m_parsed;
    json::Scanner m_scanner;
    IdTexts& m_idTexts;
    Progress& m_progress;
    qint64 m_pieceSize;
};

} // namespace

Result<ParsedFile> parseFile(FilePtr file, IdTexts& idTexts, Progress& progress, qint64 pieceSize)
{
    return FileParser(std::move(file), idTexts, progress, pieceSize).parse();
}

} // namespace proofsheet::coco

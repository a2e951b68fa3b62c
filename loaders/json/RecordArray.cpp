#include "loaders/json/RecordArray.h"

#include "loaders/common/Tokens.h"
#include "model/base/Parallel.h"

namespace proofsheet::json {
namespace {

constexpr qint64 largestRecord = qint64(1) << 30;
constexpr size_t mostPiecesAtOnce = 256;
constexpr qint64 cutSearchWindow = 4096;

/// Room for `size` bytes and simdjson's padding, kept by the thread.
char* threadBuffer(size_t size)
{
    thread_local std::vector<char> buffer;
    if (buffer.size() < size + simdjson::SIMDJSON_PADDING)
        buffer.resize(size + simdjson::SIMDJSON_PADDING);
    std::fill_n(buffer.data() + size, simdjson::SIMDJSON_PADDING, ' ');
    return buffer.data();
}

/// `text` without the comma and the blanks that part its last record from the next.
std::string_view withoutSeparator(std::string_view text)
{
    text = trimmed(text);
    return text.ends_with(',') ? trimmed(text.substr(0, text.size() - 1)) : text;
}

enum class Boundaries { Known, Guessed };

struct Piece {
    Span span;
    /// Null unless the piece held whole, readable records and nothing else.
    std::unique_ptr<RecordBatch> batch;
    simdjson::error_code error = simdjson::SUCCESS;
    qint64 errorOffset = 0;
};

class ArrayReader {
public:
    ArrayReader(const File& file, Scanner& scanner, const BatchFactory& makeBatch, Progress& progress,
                qint64 pieceSize)
        : m_file(file),
          m_scanner(scanner),
          m_makeBatch(makeBatch),
          m_progress(progress),
          m_pieceSize(pieceSize)
    {}

    Result<Batches> read()
    {
        m_scanner.take('[');
        m_ended = m_scanner.take(']');
        m_proven = m_scanner.offset();
        m_recordStart = openingOfFirstRecord();
        // Waves start small, so that little is wasted on what follows a short array.
        for (size_t wave = 1; !m_ended; wave = std::min(wave * 2, mostPiecesAtOnce)) {
            if (m_progress.cancelled())
                return cancellation();
            const qint64 before = m_proven;
            if (Result<> done = readWave(wave); !done)
                return fail(done.error());
            m_progress.advance(m_proven - before);
        }
        return std::move(m_batches);
    }

private:
    /// Such as `{"id"`. Records nearly always start alike, and nested objects differently.
    QByteArray openingOfFirstRecord() const
    {
        const QByteArray head = m_file.bytes(m_proven, 256).value_or(QByteArray());
        const qsizetype keyEnd = head.indexOf('"', head.indexOf('"') + 1);
        return head.startsWith('{') && keyEnd > 0 ? head.left(keyEnd + 1) : QByteArray("{");
    }

    /// The first likely start of a record in a piece's length from `from`, or -1.
    qint64 guessCut(qint64 from, const QByteArray& opening) const
    {
        for (qint64 start = from; start < std::min(from + m_pieceSize, m_file.size());
             start += cutSearchWindow) {
            const QByteArray window = m_file.bytes(start, cutSearchWindow + 256).value_or(QByteArray());
            for (qsizetype at = 0; (at = window.indexOf(opening, at + 1)) > 0;) {
                const std::string_view before(window.constData(), at);
                if (trimmed(before).ends_with(',') && withoutSeparator(before).ends_with('}'))
                    return start + at;
            }
        }
        return -1;
    }

    Result<> readWave(size_t count)
    {
        std::vector<qint64> cuts(count + 1, m_proven);
        parallelRanges(count, 16, [&](size_t begin, size_t end) {
            for (size_t i = begin + 1; i <= end; ++i) {
                const qint64 from = m_proven + qint64(i) * m_pieceSize;
                cuts[i] = guessCut(from, m_recordStart);
                if (cuts[i] < 0)
                    cuts[i] = guessCut(from, "{");
            }
        });
        std::erase(cuts, -1);
        std::ranges::sort(cuts);
        cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());
        if (cuts.size() == 1)
            return readExactly(m_proven + m_pieceSize);

        std::vector<Piece> pieces(cuts.size() - 1);
        parallelFor(pieces.size(), [&](size_t i) {
            pieces[i] = parsePiece({cuts[i], cuts[i + 1] - cuts[i]}, Boundaries::Guessed);
        });
        for (Piece& piece : pieces) {
            if (piece.batch && piece.span.offset == m_proven && !m_ended) {
                m_batches.push_back(std::move(piece.batch));
                m_proven = piece.span.end();
            }
            while (!m_ended && m_proven < piece.span.end()) {
                if (Result<> done = readExactly(std::min(piece.span.end(), m_proven + m_pieceSize)); !done)
                    return done;
            }
        }
        return {};
    }

    /// Reads whole records from the proven place until `reach` is passed or the array ends.
    Result<> readExactly(qint64 reach)
    {
        m_scanner.seek(m_proven);
        std::vector<Span> records;
        std::optional<Error> broken;
        while (!broken && !m_ended && (records.empty() || m_scanner.offset() < reach)) {
            const Result<Span> record = m_scanner.skipValue();
            if (!record) {
                broken = record.error();
                break;
            }
            records.push_back(*record);
            m_ended = m_scanner.take(']');
            if (!m_ended && !m_scanner.take(','))
                broken = m_scanner.complaint("a comma or ]");
            m_scanner.peek();
        }
        if (!records.empty()) {
            Piece piece = parsePiece({records.front().offset, records.back().end() - records.front().offset});
            if (!piece.batch)
                return fail(firstErrorAmong(records));
            m_batches.push_back(std::move(piece.batch));
        }
        if (broken)
            return fail(*broken);
        m_proven = m_scanner.offset();
        return {};
    }

    Error firstErrorAmong(const std::vector<Span>& records) const
    {
        for (const Span& record : records) {
            if (const Piece piece = parsePiece(record);
                piece.error != simdjson::SUCCESS && piece.error != simdjson::IO_ERROR)
                return errorAt(m_file, piece.errorOffset, describe(piece.error));
        }
        return changedOnDisk(m_file.path()).value();
    }

    Piece parsePiece(Span span, Boundaries boundaries = Boundaries::Known) const
    {
        Piece piece{.span = span, .error = simdjson::CAPACITY, .errorOffset = span.offset};
        if (span.length > largestRecord)
            return piece;
        char* buffer = threadBuffer(span.length + 2);
        char* records = buffer + 1;
        piece.error = simdjson::IO_ERROR;
        if (!m_file.read(span.offset, {records, size_t(span.length)}))
            return piece;
        const char* end = withoutSeparator({records, size_t(span.length)}).end();
        const size_t length = end - buffer + 1;
        buffer[0] = '[';
        buffer[length - 1] = ']';
        std::fill_n(buffer + length, simdjson::SIMDJSON_PADDING, ' ');

        std::unique_ptr<RecordBatch> batch = m_makeBatch();
        batch->thinOut({buffer, length});
        simdjson::ondemand::document document;
        piece.error =
            threadParser().iterate(buffer, length, length + simdjson::SIMDJSON_PADDING).get(document);
        if (piece.error != simdjson::SUCCESS)
            return piece;
        const char* record = nullptr;
        const auto placeRecord = [&](const char* next) {
            if (record)
                batch->place(
                    {span.offset + (record - records), qint64(withoutSeparator({record, next}).size())});
            record = next;
        };
        try {
            for (Value value : document.get_array()) {
                placeRecord(value.raw_json_token().data());
                // What simdjson takes for a loose value may be the rest of a record with a stray bracket.
                if (boundaries == Boundaries::Guessed && *record != '{')
                    throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
                batch->read(value);
            }
            placeRecord(end);
            // Anything left over means that the real array ended inside the piece.
            if (document.current_location().error() != simdjson::OUT_OF_BOUNDS)
                throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
            batch->finish();
            piece.batch = std::move(batch);
        } catch (const simdjson::simdjson_error& error) {
            piece.error = error.error();
            const char* place = nullptr;
            if (document.current_location().get(place) == simdjson::SUCCESS)
                piece.errorOffset += std::clamp<qint64>(place - records, 0, span.length);
        }
        return piece;
    }

    const File& m_file;
    Scanner& m_scanner;
    const BatchFactory& m_makeBatch;
    Progress& m_progress;
    qint64 m_pieceSize;
    QByteArray m_recordStart;
    /// The start of a record. All before it is in m_batches.
    qint64 m_proven = 0;
    bool m_ended = false;
    Batches m_batches;
};

} // namespace

Result<Batches> readRecordArray(const File& file, Scanner& scanner, const BatchFactory& makeBatch,
                                Progress& progress, qint64 pieceSize)
{
    return ArrayReader(file, scanner, makeBatch, progress, pieceSize).read();
}

Result<> readSpans(const File& file, std::span<const Span> spans,
                   const std::function<void(size_t, std::string_view)>& visit)
{
    constexpr qint64 widestGap = 4096;
    for (size_t first = 0, past = 0; first < spans.size(); first = past) {
        const qint64 start = spans[first].offset;
        qint64 end = spans[first].end();
        for (past = first + 1; past < spans.size() && end - start < defaultPieceSize; ++past) {
            if (spans[past].offset < start || spans[past].offset > end + widestGap)
                break;
            end = std::max(end, spans[past].end());
        }
        char* buffer = threadBuffer(end - start);
        if (Result<> read = file.read(start, {buffer, size_t(end - start)}); !read)
            return read;
        for (size_t i = first; i < past; ++i)
            visit(i, {buffer + (spans[i].offset - start), size_t(spans[i].length)});
    }
    return {};
}

} // namespace proofsheet::json

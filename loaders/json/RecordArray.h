#pragma once

#include "loaders/json/Scanner.h"
#include "loaders/json/Values.h"
#include "model/base/Progress.h"

namespace proofsheet::json {

/// Takes the consecutive records of one piece of an array.
class RecordBatch {
public:
    RecordBatch() = default;
    virtual ~RecordBatch() = default;
    Q_DISABLE_COPY_MOVE(RecordBatch)

    /// May overwrite with blanks what read() would only skip, before the piece is parsed.
    virtual void thinOut(std::span<char> /*text*/) {}
    virtual void read(Value record) = 0;
    /// Follows each read(), once the record's end is known.
    virtual void place(Span span) = 0;
    /// Follows the last record of a piece that could be read.
    virtual void finish() = 0;
};

using BatchFactory = std::function<std::unique_ptr<RecordBatch>()>;
using Batches = std::vector<std::unique_ptr<RecordBatch>>;

/// Small enough to stay in a core's cache together with simdjson's index of it.
constexpr qint64 defaultPieceSize = 128 << 10;

/// Reads the array at the scanner, on all cores, and leaves the scanner behind it.
///
/// The array is cut where a record seems to start, and the pieces are parsed side by side. A guess
/// can be wrong, since "},{" may stand inside a string or a nested array. A piece therefore counts
/// only when it starts where the proven part ends and parses as whole records up to its last byte,
/// which proves the next cut. Anywhere else the Scanner finds the true boundaries. So the result
/// and any error are the same for every `pieceSize`.
Result<Batches> readRecordArray(const File& file, Scanner& scanner, const BatchFactory& makeBatch,
                                Progress& progress, qint64 pieceSize = defaultPieceSize);

/// Reads records that lie in rising order, with one read for each run of neighbours. `visit` gets
/// the record's place in `spans` and its text, which is padded for parse().
Result<> readSpans(const File& file, std::span<const Span> spans,
                   const std::function<void(size_t, std::string_view)>& visit);

} // namespace proofsheet::json

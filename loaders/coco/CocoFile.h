#pragma once

#include "loaders/json/RecordArray.h"
#include "model/dataset/Dataset.h"
#include "model/dataset/IdIndex.h"

/// One COCO file as it stands, before its ids are resolved.
namespace proofsheet::coco {

/// Polygons are most of a file, and simdjson would index each of their numbers only to skip it.
/// The text must end in a bracket.
void blankPolygons(std::span<char> text);

/// What was read from a piece of one of the three arrays.
template <class Record>
struct Batch : json::RecordBatch {
    struct Cell {
        Row record;
        std::string name;
        CellValue value;
    };
    struct Problem {
        Row record;
        QString message;
    };

    explicit Batch(IdTexts& texts) : idTexts(texts) { records.reserve(256); }

    void thinOut(std::span<char> text) override { blankPolygons(text); }
    void read(json::Value value) override;
    void place(json::Span span) override
    {
        for (; placed < records.size(); ++placed)
            records[placed].span = span;
    }
    void finish() override { records.shrink_to_fit(); }

    IdTexts& idTexts;
    std::vector<Record> records;
    /// File names or captions.
    TextColumn texts;
    std::vector<Cell> cells;
    std::vector<Problem> problems;
    size_t placed = 0;
    /// Whether some annotation has a shape but no box.
    bool lacksBoxes = false;
};

struct Image {
    json::Span span;
    SourceId id = noId;
    QSize size;
    /// A place in Batch::texts; noRow when the record is unusable.
    Row name = noRow;
};

struct CategoryRecord {
    json::Span span;
    Category category;
};

struct Annotation {
    /// A Panoptic record holds nothing itself; its Segments follow it.
    enum class Kind : quint8 { Unusable, Object, Panoptic, Segment, Caption };

    json::Span span;
    SourceId imageId = noId;
    SourceId categoryId = noId;
    /// A caption keeps its place in Batch::texts as its category.
    ObjectTable::Record object;
    /// Its row among the dataset's objects, once that is known.
    Row row = noRow;
    Kind kind = Kind::Unusable;
    bool statesCrowd = false;
    bool hasUnknownCategory = false;

    bool isObject() const { return kind == Kind::Object || kind == Kind::Segment; }
    bool lacksBox() const { return object.traits != 0 && !(object.traits & ObjectTable::HasBox); }
};

template <>
void Batch<Image>::read(json::Value value);
template <>
void Batch<CategoryRecord>::read(json::Value value);
template <>
void Batch<Annotation>::read(json::Value value);

template <class Record>
using BatchList = std::vector<std::unique_ptr<Batch<Record>>>;

/// An empty index that suits the ids of these records.
template <class Record>
IdIndex indexFor(const BatchList<Record>& batches, const auto& idOf)
{
    SourceId lowest = std::numeric_limits<SourceId>::max();
    SourceId highest = noId;
    size_t count = 0;
    for (const auto& batch : batches) {
        for (const Record& record : batch->records) {
            if (const SourceId id = std::invoke(idOf, record); id != noId) {
                lowest = std::min(lowest, id);
                highest = std::max(highest, id);
                ++count;
            }
        }
    }
    return {lowest, highest, count};
}

struct Member {
    QString key;
    json::Span span;
};

struct ParsedFile {
    FilePtr file;
    /// A results file: a list of annotations and nothing else.
    bool isBareList = false;
    std::vector<Member> members;
    BatchList<Image> images;
    BatchList<CategoryRecord> categories;
    BatchList<Annotation> annotations;

    bool has(QLatin1StringView key) const { return std::ranges::count(members, key, &Member::key) > 0; }
};

/// "the image at byte 120: it has no id".
inline QString describeProblem(const char* noun, json::Span record, const QString& message)
{
    return phrase("the %1 at byte %2: %3", noun, QString::number(record.offset), message);
}

Result<ParsedFile> parseFile(FilePtr file, IdTexts& idTexts, Progress& progress,
                             qint64 pieceSize = json::defaultPieceSize);

} // namespace proofsheet::coco

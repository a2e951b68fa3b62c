#pragma once

#include "loaders/coco/CocoRecords.h"
#include "loaders/coco/CocoWriter.h"

namespace proofsheet::coco {

/// What has to change in the records that go into one split of a lossless export.
class SplitEdits {
public:
    SplitEdits(ExportJob& job, const CocoRecords& records, QString split);

    /// The files that have a record for the split.
    const std::vector<Row>& files() const { return m_files; }
    bool contains(Row sample) const;

    Result<> prepare();

    json::Edits forImage(Row sample) const;
    /// For a caption or a panoptic annotation.
    json::Edits forSampleRecord(Row sample) const;
    json::Edits forObject(Row file, Row object, std::string_view record) const;
    /// The array, or nothing when the one of `files.front()` serves as it is.
    Result<std::optional<QByteArray>> categoriesFor(const std::vector<Row>& files) const;

    bool isJoined() const { return m_isJoined; }

private:
    void chooseCategoryIds();
    void chooseIds();
    Result<> moveShapes();
    const Document::CategoryEntry* entryOf(Row file, qint32 category) const;
    QByteArray spelledId(SourceId id) const;
    void noteStaleKeys(std::string_view record) const;

    ExportJob& m_job;
    const CocoRecords& m_records;
    QString m_split;
    std::vector<Row> m_files;
    /// It draws on several of the source's splits, whose ids may collide.
    bool m_isJoined = false;
    bool m_changesClasses = false;

    QHash<Row, QString> m_newNames;
    QHash<Row, QSize> m_newSizes;
    QHash<Row, SourceId> m_newImageIds;
    QHash<Row, SourceId> m_newObjectIds;
    QHash<Row, json::Edits> m_newGeometry;
    /// For each of Subset::classes.
    std::vector<SourceId> m_categoryIds;
};

} // namespace proofsheet::coco

#pragma once

#include "loaders/coco/CocoRecords.h"

namespace proofsheet::coco {

/// From one file's category ids to the dataset's categories. Files agree on a class by its name,
/// since their ids need not match.
class CategoryIds {
public:
    /// Adds the categories that the dataset does not have yet, and notes them all in `document`.
    CategoryIds(const ParsedFile& parsed, Dataset& dataset, Document& document);

    /// Negative for an id that the file does not declare.
    qint32 find(SourceId id) const { return qint32(m_categoryOfId.find(id)); }
    /// A stand-in for such an id.
    qint32 addUnknown(SourceId id);
    /// Whether the file declares any categories at all.
    bool isDeclared() const { return m_isDeclared; }

private:
    qint32 merge(const Category& category);

    Dataset& m_dataset;
    IdIndex m_categoryOfId;
    bool m_isDeclared = false;
    QHash<SourceId, qint32> m_standIns;
    /// The dataset's categories that this file has not claimed yet.
    QMultiHash<QString, qint32> m_unclaimed;
};

} // namespace proofsheet::coco

#pragma once

#include "loaders/export/ExportJob.h"
#include "loaders/voc/VocRecords.h"

namespace proofsheet::voc {

Result<> write(ExportJob& job);

/// The item's XML: the source's own with the changes made in it, or without `records` a new one.
Result<QByteArray> xmlFor(ExportJob& job, const ExportItem& item, const QString& imageName,
                          const VocRecords* records);

/// Copies the item's masks, or redraws them when objects, classes or pixels have moved.
Result<> writeMasks(ExportJob& job, const ExportItem& item, const QString& stem, const VocRecords& records);

/// From each index in the source's mask to its index in the export.
using IndexMap = std::map<int, int>;

/// Class masks keep their indexes. One that a merge or a drop vacates stays in the list, as unused.
struct MaskClasses {
    QStringList names;
    IndexMap indexes;
};
MaskClasses maskClassesFor(const ExportJob& job, const VocRecords& records);

} // namespace proofsheet::voc

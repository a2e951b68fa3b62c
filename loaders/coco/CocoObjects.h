#pragma once

#include "loaders/coco/CocoRecords.h"
#include "loaders/common/DatasetBuilder.h"

namespace proofsheet::coco {

/// Fills the dataset's objects and captions from each file's resolved annotations, grouped by
/// sample. A record with the sample and the id of an earlier file's record is the same object.
void gatherObjects(std::vector<BatchList<Annotation>>& files, DatasetBuilder& builder, CocoRecords& records);

} // namespace proofsheet::coco

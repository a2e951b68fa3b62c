#pragma once

#include "loaders/coco/CocoRecords.h"

namespace proofsheet::coco {

/// Fills the dataset's objects and captions from each file's resolved annotations, grouped by
/// sample. A record with the sample and the id of an earlier file's record is the same object.
void gatherObjects(std::vector<BatchList<Annotation>>& files, Dataset& dataset,
                   AttributeCollector& attributes, CocoRecords& records);

} // namespace proofsheet::coco

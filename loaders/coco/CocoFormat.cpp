#include "loaders/coco/CocoLayout.h"
#include "loaders/coco/CocoReader.h"
#include "loaders/coco/CocoWriter.h"

namespace proofsheet {

extern const Format cocoFormat{
    .name = "coco",
    .title = "COCO",
    .looksFor = R"(a .json file with a list of "images" and their "annotations")",
    .detect = coco::detect,
    .read = coco::read,
    .write = coco::write,
};

} // namespace proofsheet

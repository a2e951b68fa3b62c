#include "loaders/voc/VocReader.h"
#include "loaders/voc/VocWriter.h"

namespace proofsheet {

extern const Format vocFormat{
    .name = "voc",
    .title = "Pascal VOC",
    .looksFor = "a folder of .xml files, each with an <annotation>",
    .detect = voc::detect,
    .read = voc::read,
    .write = voc::write,
};

} // namespace proofsheet

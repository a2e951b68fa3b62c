#include "loaders/yolo/YoloConfig.h"
#include "loaders/yolo/YoloReader.h"
#include "loaders/yolo/YoloWriter.h"

namespace proofsheet {

extern const Format yoloFormat{
    .name = "yolo",
    .title = "YOLO",
    .looksFor =
        "a .yaml file with class names and splits, Darknet's .data file, or a labels folder of .txt files",
    .detect = yolo::detect,
    .read = yolo::read,
    .write = yolo::write,
};

} // namespace proofsheet

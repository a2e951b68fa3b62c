#include "loaders/labelme/LabelMe.h"

namespace proofsheet {

extern const Format labelMeFormat{
    .name = "labelme",
    .title = "LabelMe",
    .looksFor = "a .json file with \"shapes\" for each image",
    .detect = labelme::detect,
    .read = labelme::read,
    .write = labelme::write,
};

} // namespace proofsheet

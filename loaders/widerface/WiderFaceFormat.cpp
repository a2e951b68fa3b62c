#include "loaders/widerface/WiderFace.h"

namespace proofsheet {

extern const Format widerFaceFormat{
    .name = "widerface",
    .title = "WIDER FACE",
    .looksFor = "wider_face_train_bbx_gt.txt or another of its lists, or RetinaFace's label.txt",
    .detect = widerface::detect,
    .read = widerface::read,
    .write = widerface::write,
};

} // namespace proofsheet

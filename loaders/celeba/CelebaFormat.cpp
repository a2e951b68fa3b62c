#include "loaders/celeba/CelebaChecksums.h"
#include "loaders/celeba/CelebaReader.h"
#include "loaders/celeba/CelebaWriter.h"

namespace proofsheet {

extern const Format celebaFormat{
    .name = "celeba",
    .title = "CelebA",
    .looksFor = "list_attr_celeba, list_eval_partition or another of its lists, as .txt or .csv",
    .detect = celeba::detect,
    .read = celeba::read,
    .write = celeba::write,
    .writesOnlyItself = true,
    .verify = celeba::verify,
};

} // namespace proofsheet

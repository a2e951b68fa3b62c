#pragma once

#include "loaders/Format.h"

namespace proofsheet::coco {

Result<Dataset> read(const ReadContext& context);

} // namespace proofsheet::coco

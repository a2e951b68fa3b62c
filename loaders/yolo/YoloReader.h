#pragma once

#include "loaders/Format.h"

namespace proofsheet::yolo {

Result<Dataset> read(const ReadContext& context);

} // namespace proofsheet::yolo

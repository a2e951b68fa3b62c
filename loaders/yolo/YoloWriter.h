#pragma once

#include "loaders/export/ExportJob.h"

namespace proofsheet::yolo {

Result<> write(ExportJob& job);

} // namespace proofsheet::yolo

#pragma once

#include "loaders/export/ExportJob.h"

namespace proofsheet {

/// Copies, links, crops or transforms the images that the format's writer has placed, on all cores.
Result<> writeImages(ExportJob& job);

} // namespace proofsheet

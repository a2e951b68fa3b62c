#pragma once

#include "loaders/export/ExportJob.h"

namespace proofsheet::celeba {

/// From a CelebA source only: the selected rows of each of its lists, as they are.
Result<> write(ExportJob& job);

} // namespace proofsheet::celeba

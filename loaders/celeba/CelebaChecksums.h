#pragma once

#include "loaders/Format.h"

namespace proofsheet::celeba {

/// Compares the official files that are there with their published SHA-256 sums.
Result<Verification> verify(const Dataset& dataset, Progress& progress);

} // namespace proofsheet::celeba

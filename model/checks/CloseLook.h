#pragma once

#include "model/checks/PixelMeasures.h"

namespace proofsheet {

/// Decodes the members of each group once more, and parts those that differ in a detail too small for a
/// miniature to show, such as one piece on a chessboard.
Result<> partByCloseLook(PixelMeasures& measures, const Dataset& dataset, Progress& progress);

} // namespace proofsheet

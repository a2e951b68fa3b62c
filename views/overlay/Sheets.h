#pragma once

#include "views/overlay/Tile.h"

namespace proofsheet {

/// The scene at its own size, with its annotations.
QImage renderScene(const Scene& scene, const OverlayStyle& style);

/// Captioned tiles in rows, drawn on all cores.
Result<QImage> renderContactSheet(std::span<const TileSubject> subjects, const TileLook& look,
                                  Progress& progress);

} // namespace proofsheet

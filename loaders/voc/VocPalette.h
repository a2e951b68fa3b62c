#pragma once

#include "model/files/Source.h"
#include "model/geometry/Mask.h"

#include <QRgb>

namespace proofsheet::voc {

constexpr int voidIndex = 255;

/// The devkit's colour for each index.
const QList<QRgb>& palette();

/// A mask for each index but 0 in a PNG. One that was saved as colours is read through the palette.
Result<std::map<int, Mask>> readMasks(const Source& source, const QString& path);

} // namespace proofsheet::voc

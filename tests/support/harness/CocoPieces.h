#pragma once

#include <QString>

namespace proofsheet::test {

/// All that parsing finds in a COCO text when it is cut into pieces of this size, or "error: " and why not.
QString parsedInPieces(const QByteArray& json, qint64 pieceSize);

} // namespace proofsheet::test

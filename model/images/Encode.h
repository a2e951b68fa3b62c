#pragma once

#include "model/base/Result.h"

#include <QImage>

namespace proofsheet {

Result<QByteArray> encodeJpeg(const QImage& image, int quality = 95);
Result<QByteArray> encodePng(const QImage& image);

} // namespace proofsheet

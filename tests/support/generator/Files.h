#pragma once

#include "model/base/Phrase.h"

#include <QImage>

namespace proofsheet::generator {

/// Makes the folders on the way. Ends the program when it cannot write.
void put(const QString& path, QByteArrayView content);
/// By the path's extension.
void put(const QString& path, const QImage& picture, int quality = 82);
QByteArray contentOf(const QString& path);

QString padded(qint64 number, int digits);

} // namespace proofsheet::generator

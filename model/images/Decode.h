#pragma once

#include "model/files/Source.h"
#include "model/images/ExifFrame.h"

#include <QImage>
#include <QImageIOHandler>

namespace proofsheet {

struct ImageHeader {
    /// By content, as Qt names it: "jpeg", "png", …
    QByteArray type;
    QSize storedSize;
    QImageIOHandler::Transformations orientation;

    QSize uprightSize() const;
    QTransform uprightFromStored() const;
    bool isShownUpright(QSize declaredSize, ExifFrame frame) const;
    QSize shownSize(QSize declaredSize, ExifFrame frame) const;
};

struct DecodeRequest {
    /// Enough pixels to fill this when fitted into it; all of them when empty.
    QSize fit;
    QSize declaredSize;
    ExifFrame frame;
    /// Grayscale8, which spares a JPEG's colour planes.
    bool grey = false;
};

struct Picture {
    /// RGB32, or ARGB32 when the file has alpha. Perhaps smaller than `size`.
    QImage pixels;
    QSize size;
    ImageHeader header;
    /// Set when only part of the file could be decoded.
    QString damage;
};

/// ITU-R 601, rounded as Pillow does.
inline constexpr auto lumaOf = [](QRgb colour) {
    return uchar((qRed(colour) * 19595 + qGreen(colour) * 38470 + qBlue(colour) * 7471 + 0x8000) >> 16);
};

Result<ImageHeader> readImageHeader(const File& file);
Result<Picture> decodeImage(const QByteArray& bytes, const DecodeRequest& request = {});
/// The pixels as stored, with their palette indexes: for masks.
Result<QImage> decodeLabelImage(const QByteArray& bytes);

} // namespace proofsheet

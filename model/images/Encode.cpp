#include "model/images/Encode.h"

#include <QBuffer>

#include <turbojpeg.h>

namespace proofsheet {

Result<QByteArray> encodeJpeg(const QImage& image, int quality)
{
    const QImage rgb = image.convertToFormat(QImage::Format_RGB32);
    const std::unique_ptr<void, int (*)(tjhandle)> encoder(tjInitCompress(), tjDestroy);
    QByteArray bytes(qsizetype(tjBufSize(rgb.width(), rgb.height(), TJSAMP_420)), Qt::Uninitialized);
    auto* data = reinterpret_cast<unsigned char*>(bytes.data());
    unsigned long size = bytes.size();
    if (tjCompress2(encoder.get(), rgb.constBits(), rgb.width(), int(rgb.bytesPerLine()), rgb.height(),
                    TJPF_BGRX, &data, &size, TJSAMP_420, quality, TJFLAG_NOREALLOC | TJFLAG_ACCURATEDCT)
        != 0)
        return fail(phrase("the image cannot be encoded (%1)", tjGetErrorStr2(encoder.get())));
    return bytes.first(qsizetype(size));
}

Result<QByteArray> encodePng(const QImage& image)
{
    QBuffer buffer;
    // For PNG, Qt's "quality" sets only the effort. This one means zlib's level 2 in place of 6.
    constexpr int quick = 75;
    if (!image.save(&buffer, "png", quick))
        return fail(u"the image cannot be encoded"_s);
    return buffer.data();
}

} // namespace proofsheet

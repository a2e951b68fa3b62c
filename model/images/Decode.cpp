#include "model/images/Decode.h"

#include "model/files/Impostor.h"
#include "model/geometry/Mask.h"

#include <QBuffer>
#include <QImageReader>
#include <QLoggingCategory>
#include <mutex>

#include <turbojpeg.h>

namespace proofsheet {
namespace {

/// A QImageReader over bytes in memory that goes by their content, whatever the file was called.
class BytesReader {
public:
    explicit BytesReader(const QByteArray& bytes)
    {
        static std::once_flag prepared;
        std::call_once(prepared, [] {
            // The size in pixels is checked first, so Qt's own limit need only stay out of the way.
            QImageReader::setAllocationLimit(2048);
            // Damage is reported with the file's name, which Qt's warnings lack.
            QLoggingCategory::setFilterRules(u"qt.gui.imageio*=false\nqt.gui.icc=false"_s);
        });
        m_buffer.setData(bytes);
        m_buffer.open(QIODevice::ReadOnly);
        m_reader.setDevice(&m_buffer);
        // Naming the usual types spares loading every plugin to ask it.
        const QByteArray type = bytes.startsWith("\xff\xd8\xff") ? "jpeg"
                                : bytes.startsWith("\x89PNG")    ? "png"
                                                                 : "";
        m_reader.setFormat(type);
        m_reader.setAutoDetectImageFormat(type.isEmpty());
    }

    Result<ImageHeader> header()
    {
        ImageHeader header{m_reader.format(), m_reader.size(), m_reader.transformation()};
        if (header.storedSize.isEmpty()) {
            const QString impostor = describeImpostor(m_buffer.data());
            return fail(impostor.isEmpty() ? u"not an image that can be read"_s : impostor);
        }
        if (pixelCount(header.storedSize) > mostPixels) {
            return fail(phrase("%1 × %2 pixels is more than the limit of %3", header.storedSize.width(),
                               header.storedSize.height(), mostPixels),
                        {}, Error::Code::TooLarge);
        }
        return header;
    }

    Result<QImage> image()
    {
        QImage image = m_reader.read();
        if (image.isNull())
            return fail(phrase("the image is damaged (%1)", m_reader.errorString()));
        return image;
    }

private:
    QBuffer m_buffer;
    QImageReader m_reader;
};

/// Nothing for what TurboJPEG cannot turn into RGB, which is CMYK.
std::optional<Result<QImage>> decodeJpeg(const QByteArray& bytes, double scale, bool grey, QString& damage)
{
    const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.constData());
    int width = 0;
    int height = 0;
    int subsampling = 0;
    int colours = 0;
    tjDecompressHeader3(decoder.get(), data, bytes.size(), &width, &height, &subsampling, &colours);
    if (width <= 0 || height <= 0 || colours == TJCS_CMYK || colours == TJCS_YCCK)
        return std::nullopt;

    // Only halvings have SIMD code; 3/8 is slower than 1/2.
    int divisor = 8;
    while (divisor > 1 && divisor * scale > 1)
        divisor /= 2;
    QImage image((width + divisor - 1) / divisor, (height + divisor - 1) / divisor,
                 grey ? QImage::Format_Grayscale8 : QImage::Format_RGB32);
    if (image.isNull())
        return fail(u"not enough memory for the image"_s, {}, Error::Code::TooLarge);
    // A fatal error after a warning is reported as a warning, and leaves rows unwritten.
    image.fill(Qt::gray);
    const int layout = grey ? TJPF_GRAY : Q_BYTE_ORDER == Q_LITTLE_ENDIAN ? TJPF_BGRA : TJPF_ARGB;
    if (tjDecompress2(decoder.get(), data, bytes.size(), image.bits(), image.width(),
                      int(image.bytesPerLine()), image.height(), layout, TJFLAG_LIMITSCANS)
        != 0) {
        const QString message = toText(tjGetErrorStr2(decoder.get()));
        if (tjGetErrorCode(decoder.get()) == TJERR_FATAL)
            return fail(phrase("the image is damaged (%1)", message));
        // Cameras leave stray bytes and odd version numbers, which harm no pixel.
        if (message.contains("Premature"_L1, Qt::CaseInsensitive) || message.contains("bad "_L1)
            || message.contains("instead of"_L1))
            damage = message;
    }
    return image;
}

/// As JPEG defines it. Qt's own conversion works in linear light, so a PNG would not match its JPEG copy.
QImage luma(const QImage& image)
{
    const QImage rgb = image.convertToFormat(QImage::Format_RGB32);
    QImage grey(rgb.size(), QImage::Format_Grayscale8);
    for (int y = 0; y < rgb.height(); ++y) {
        const auto* row = reinterpret_cast<const QRgb*>(rgb.constScanLine(y));
        std::transform(row, row + rgb.width(), grey.scanLine(y), lumaOf);
    }
    return grey;
}

} // namespace

QTransform ImageHeader::uprightFromStored() const
{
    QTransform turn =
        QTransform::fromScale(orientation.testFlag(QImageIOHandler::TransformationMirror) ? -1 : 1,
                              orientation.testFlag(QImageIOHandler::TransformationFlip) ? -1 : 1);
    if (orientation.testFlag(QImageIOHandler::TransformationRotate90))
        turn *= QTransform().rotate(90);
    return QImage::trueMatrix(turn, storedSize.width(), storedSize.height());
}

QSize ImageHeader::uprightSize() const
{
    return orientation.testFlag(QImageIOHandler::TransformationRotate90) ? storedSize.transposed()
                                                                         : storedSize;
}

bool ImageHeader::isShownUpright(QSize declaredSize, ExifFrame frame) const
{
    const bool sizeTells =
        storedSize != uprightSize() && (declaredSize == storedSize || declaredSize == uprightSize());
    return (sizeTells ? declaredSize == uprightSize() : !frame.isStoredByDefault) != frame.isSwitched;
}

QSize ImageHeader::shownSize(QSize declaredSize, ExifFrame frame) const
{
    return isShownUpright(declaredSize, frame) ? uprightSize() : storedSize;
}

Result<ImageHeader> readImageHeader(const File& file)
{
    const auto headerOf = [](const QByteArray& bytes) { return BytesReader(bytes).header(); };
    // Thumbnails and colour profiles can push the header further in, and TIFF may keep it at the end.
    constexpr qint64 usualReach = 16 << 10;
    Result<ImageHeader> header = file.bytes(0, usualReach).and_then(headerOf);
    if (!header && header.error().code == Error::Code::Failed && file.size() > usualReach)
        header = readWhole(file).and_then(headerOf);
    return header;
}

Result<Picture> decodeImage(const QByteArray& bytes, const DecodeRequest& request)
{
    BytesReader reader(bytes);
    const Result<ImageHeader> header = reader.header();
    if (!header)
        return fail(header.error());
    Picture picture{.size = header->shownSize(request.declaredSize, request.frame), .header = *header};
    const double scale = request.fit.isEmpty()
                             ? 1
                             : std::min(double(request.fit.width()) / picture.size.width(),
                                        double(request.fit.height()) / picture.size.height());

    auto jpeg =
        header->type == "jpeg" ? decodeJpeg(bytes, scale, request.grey, picture.damage) : std::nullopt;
    Result<QImage> image = jpeg ? std::move(*jpeg) : reader.image();
    if (!image)
        return fail(image.error());
    picture.pixels = std::move(*image);
    const QImage::Format colours =
        picture.pixels.hasAlphaChannel() ? QImage::Format_ARGB32 : QImage::Format_RGB32;
    const QImage::Format format = request.grey ? QImage::Format_Grayscale8 : colours;
    if (request.grey && picture.pixels.format() != format)
        picture.pixels = luma(picture.pixels);
    picture.pixels.convertTo(format);
    if (const QSize enough = (QSizeF(header->storedSize) * scale).toSize().expandedTo({1, 1});
        picture.pixels.width() > 2 * enough.width()) {
        picture.pixels = picture.pixels.scaled(enough, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                             .convertToFormat(format);
    }
    if (header->orientation && header->isShownUpright(request.declaredSize, request.frame))
        picture.pixels = picture.pixels.transformed(header->uprightFromStored()).convertToFormat(format);
    return picture;
}

Result<QImage> decodeLabelImage(const QByteArray& bytes)
{
    BytesReader reader(bytes);
    return reader.header().and_then([&](const ImageHeader&) { return reader.image(); });
}

} // namespace proofsheet

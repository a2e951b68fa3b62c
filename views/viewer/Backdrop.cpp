#include "views/viewer/Backdrop.h"

#include "model/base/Parallel.h"
#include "views/overlay/OverlayPainter.h"

#include <QPainter>
#include <QThread>

namespace proofsheet {
namespace {

void applyLevels(QImage& image, const QRect& area, double brightness, double gamma)
{
    std::array<int, 256> levels{};
    for (size_t level = 0; level < levels.size(); ++level)
        levels[level] =
            int(std::lround(255 * std::pow(std::min(1.0, double(level) / 255 * brightness), 1 / gamma)));
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(image.scanLine(y)) + area.left(), area.width()))
            pixel = qRgb(levels[qRed(pixel)], levels[qGreen(pixel)], levels[qBlue(pixel)]);
    }
}

} // namespace

QImage Backdrop::draw(QImage spare) const
{
    QImage whole = spare.size() == size * pixelRatio ? std::move(spare)
                                                     : QImage(size * pixelRatio, QImage::Format_RGB32);
    whole.setDevicePixelRatio(pixelRatio);
    uchar* const bits = whole.bits();
    const Scene& scene = viewed->scene;
    const auto drawBand = [&](size_t top, size_t bottom) {
        QImage band(bits + top * whole.bytesPerLine(), whole.width(), int(bottom - top), whole.format());
        band.setDevicePixelRatio(pixelRatio);
        band.fill(ground);
        QPainter painter(&band);
        painter.setFont(font);
        painter.translate(0, -double(top) / pixelRatio);
        OverlayPainter overlay(painter, scene, viewFromImage, QRect({}, size), style);
        overlay.paintPicture(viewed->pixelsAtLeast(scene.size.width() * viewFromImage.m11() * pixelRatio));
        if ((brightness != 1 || gamma != 1) && !scene.pixels.isNull()) {
            const QRectF picture =
                (viewFromImage * painter.deviceTransform()).mapRect(QRectF(QPointF(), scene.size));
            applyLevels(band, (picture & band.rect()).toRect() & band.rect(), brightness, gamma);
        }
        overlay.paintAnnotations();
    };
    parallelRanges(whole.height(), whole.height() / std::min(QThread::idealThreadCount(), 4) + 1, drawBand);
    return whole;
}

} // namespace proofsheet

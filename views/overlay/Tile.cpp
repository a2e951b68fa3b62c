#include "views/overlay/Tile.h"

#include "views/overlay/OverlayPainter.h"

#include <QPainter>

#include <bit>

namespace proofsheet {
namespace {

/// A square that lies inside the image as far as it can.
QRectF cropFor(const QRectF& extent, QSize imageSize)
{
    QRectF crop = contextAround(extent);
    const QRectF bounds = QRectF(QPointF(), imageSize) | extent;
    crop.setSize(crop.size().boundedTo(bounds.size()));
    crop.moveCenter(extent.center());
    crop.moveTo(std::max(bounds.left(), std::min(crop.left(), bounds.right() - crop.width())),
                std::max(bounds.top(), std::min(crop.top(), bounds.bottom() - crop.height())));
    return crop;
}

} // namespace

QRectF contextAround(const QRectF& extent)
{
    const double side = std::max({extent.width() * 1.35, extent.height() * 1.35, 40.0});
    return {extent.center() - QPointF(side, side) / 2, QSizeF(side, side)};
}

QTransform fitInto(const QRectF& part, const QRectF& view)
{
    const double scale = std::min(view.width() / part.width(), view.height() / part.height());
    const QPointF offset = view.center() - part.center() * scale;
    return {scale, 0, 0, scale, std::round(offset.x()), std::round(offset.y())};
}

int decodeSideFor(TileSubject subject, const TileLook& look)
{
    constexpr double fullSize = 1 << 15;
    double side = std::max(look.size.width(), look.size.height()) * look.pixelRatio;
    if (subject.object != noRow) {
        const QSize image = look.style.snapshot.dataset->samples.imageSize[subject.sample];
        const std::optional<Box> box = look.style.snapshot.object(subject.object).box();
        side = box && box->isFinite() && !image.isEmpty()
                   ? side * std::max(image.width(), image.height()) / contextAround(box->rect()).width()
                   : fullSize;
    }
    return int(std::bit_ceil(uint(std::clamp(side, 64.0, fullSize))));
}

QImage renderTile(const Scene& source, Row object, const TileLook& look)
{
    QImage tile(look.size * look.pixelRatio, QImage::Format_ARGB32_Premultiplied);
    tile.setDevicePixelRatio(look.pixelRatio);
    tile.fill(Qt::transparent);
    QPainter painter(&tile);
    const QRectF view(QPointF(), look.size);

    const int draftSide = object == noRow ? std::max(tile.width(), tile.height()) * 5 / 4
                                          : std::max({source.pixels.width(), source.pixels.height(), 1});
    const Result<Scene> moved =
        look.transform.isActive()
            ? transformScene(source, look.transform, *look.style.snapshot.dataset, {.draftSide = draftSide})
            : Scene();
    if (!moved) {
        painter.setPen(Qt::gray);
        painter.drawText(view, Qt::AlignCenter | Qt::TextWordWrap, moved.error().message);
        return tile;
    }
    const Scene& scene = look.transform.isActive() ? *moved : source;
    OverlayStyle style = look.style;
    style.detail = OverlayStyle::Thumbnail;
    style.onlyObject = object;
    const SceneObject* subject = scene.object(object);
    const QRectF part = subject ? cropFor(subject->extent(), scene.size) : QRectF(QPointF(), scene.size);
    const QTransform viewFromImage = fitInto(part, view);

    // QPainter's smoothing looks at four pixels only, and aliases when it shrinks much.
    QImage pixels = scene.pixels;
    if (const QSize onScreen = (QSizeF(scene.size) * viewFromImage.m11() * look.pixelRatio)
                                   .boundedTo({1e6, 1e6})
                                   .toSize()
                                   .expandedTo({1, 1});
        pixels.width() > onScreen.width() && !subject)
        pixels = pixels.scaled(onScreen, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    OverlayPainter overlay(painter, scene, viewFromImage, viewFromImage.mapRect(part).toRect(), style);
    overlay.paintPicture(pixels);
    overlay.paintAnnotations();
    if (object != noRow && !subject && source.object(object)) {
        painter.fillRect(viewFromImage.mapRect(part), QColor(0, 0, 0, 150));
        painter.setPen(Qt::white);
        painter.drawText(view, Qt::AlignCenter | Qt::TextWordWrap, u"Removed by the transform"_s);
    }
    return tile;
}

QImage renderTile(TileSubject subject, const TileLook& look)
{
    const int side = decodeSideFor(subject, look);
    return renderTile(loadScene(look.style.snapshot, subject.sample, {.fit = {side, side}}), subject.object,
                      look);
}

} // namespace proofsheet

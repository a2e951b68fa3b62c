#include "views/overlay/Sheets.h"

#include "model/base/Parallel.h"
#include "model/files/Path.h"
#include "views/overlay/OverlayPainter.h"

#include <QPainter>

namespace proofsheet {

QImage renderScene(const Scene& scene, const OverlayStyle& style)
{
    QImage picture(scene.size, QImage::Format_RGB32);
    picture.fill(Qt::black);
    QPainter painter(&picture);
    // On a large photo, lines of one pixel would vanish when it is looked at whole.
    const int scale = std::max(1, std::max(scene.size.width(), scene.size.height()) / 1200);
    painter.scale(scale, scale);
    OverlayPainter overlay(painter, scene, QTransform::fromScale(1.0 / scale, 1.0 / scale),
                           QRectF(QPointF(), QSizeF(scene.size) / scale), style);
    overlay.paintPicture(scene.pixels);
    overlay.paintAnnotations();
    return picture;
}

Result<QImage> renderContactSheet(std::span<const TileSubject> subjects, const TileLook& look,
                                  Progress& progress)
{
    constexpr int gap = 6;
    constexpr int captionHeight = 18;
    const int count = int(subjects.size());
    const int columns = std::min(count, int(std::ceil(std::sqrt(count * 1.3))));
    const QSize step = look.size + QSize(gap, gap + captionHeight);
    const QSize size(columns * step.width() + gap, (count + columns - 1) / columns * step.height() + gap);
    if (pixelCount(size) > mostPixels)
        return fail(u"the sheet would be too large; use fewer or smaller cells"_s, {}, Error::Code::TooLarge);

    QImage sheet(size, QImage::Format_RGB32);
    sheet.fill(0x1f2126);
    std::mutex sheetMutex;
    const Snapshot& snapshot = look.style.snapshot;
    const auto drawCell = [&](size_t cell) -> Result<> {
        const TileSubject subject = subjects[cell];
        const QImage tile = renderTile(subject, look);
        const QString caption =
            subject.object == noRow
                ? path::fileName(snapshot.dataset->samples.name.text(subject.sample)).toString()
                : snapshot.dataset->categories[snapshot.object(subject.object).category()].name;
        const QPoint corner(gap + int(cell) % columns * step.width(),
                            gap + int(cell) / columns * step.height());

        const std::scoped_lock lock(sheetMutex);
        QPainter painter(&sheet);
        QFont font;
        font.setPixelSize(11);
        painter.setFont(font);
        painter.setPen(0xb4b8c0);
        painter.drawImage(corner, tile);
        painter.drawText(
            QRect(corner + QPoint(0, look.size.height()), QSize(look.size.width(), captionHeight)),
            Qt::AlignCenter,
            painter.fontMetrics().elidedText(caption.simplified(), Qt::ElideMiddle, look.size.width()));
        return {};
    };
    return parallelSteps(subjects.size(), progress, u"Drawing"_s, drawCell).map([&] { return sheet; });
}

} // namespace proofsheet

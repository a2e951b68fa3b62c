#include "views/viewer/DrawStrip.h"

#include "views/overlay/Tile.h"

#include <QMouseEvent>
#include <QPainter>

namespace proofsheet {
namespace {

constexpr int drawSide = 88;
constexpr int drawGap = 6;
constexpr int mostDraws = 12;

} // namespace

DrawStrip::DrawStrip(Session& session, Appearance& appearance) : m_session(session), m_appearance(appearance)
{
    setAccessibleName(u"Other random draws"_s);
    setToolTip(u"Other random draws of this image. Click one to take its seed, or press R for the next."_s);
    setFixedHeight(drawSide + 2 * drawGap);
    setCursor(Qt::PointingHandCursor);
    hide();
}

void DrawStrip::refresh()
{
    const ViewedScenePtr viewed = m_session.focus.scene();
    const Transform transform = m_session.previewer.preview();
    if (!transform.pipeline.isRandom())
        hide();
    if (!viewed || !transform.pipeline.isRandom())
        return m_job.cancel();
    show();
    m_job.start(
        [viewed, look = TileLook{{drawSide, drawSide},
                                 devicePixelRatioF(),
                                 m_appearance.styleFor(m_session.browser),
                                 transform}](Progress& progress) mutable {
            Scene small = viewed->scene;
            small.pixels =
                small.pixels.isNull()
                    ? QImage()
                    : viewed->pixelsAtLeast(0).scaled(small.pixels.size().boundedTo(look.size * 4),
                                                      Qt::KeepAspectRatio, Qt::SmoothTransformation);
            QList<QImage> draws;
            while (draws.size() < mostDraws && !progress.cancelled()) {
                ++look.transform.seed;
                draws.append(renderTile(small, noRow, look));
            }
            return draws;
        },
        [this, seed = transform.seed](QList<QImage> draws) {
            m_firstSeed = seed + 1;
            m_draws = std::move(draws);
            update();
        });
}

QRect DrawStrip::rectOf(qsizetype draw) const
{
    return {12 + int(draw) * (drawSide + drawGap), drawGap, drawSide, drawSide};
}

void DrawStrip::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    for (qsizetype draw = 0; draw < m_draws.size() && rectOf(draw).right() < width(); ++draw)
        painter.drawImage(rectOf(draw).topLeft(), m_draws[draw]);
}

void DrawStrip::mouseReleaseEvent(QMouseEvent* event)
{
    for (qsizetype draw = 0; draw < m_draws.size(); ++draw) {
        if (rectOf(draw).contains(event->pos()))
            m_session.previewer.setSeed(m_firstSeed + draw);
    }
}

} // namespace proofsheet

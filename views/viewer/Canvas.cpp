#include "views/viewer/Canvas.h"

#include "model/items/Session.h"
#include "views/overlay/LabelLayout.h"
#include "views/overlay/OverlayPainter.h"
#include "views/overlay/Tile.h"

#include <QApplication>
#include <QWheelEvent>

namespace proofsheet {
namespace {

constexpr double mostZoom = 64;
constexpr double canvasMargin = 12;

} // namespace

Canvas::Canvas(Session& session, Appearance& appearance) : m_session(session), m_appearance(appearance)
{
    setAccessibleName(u"Image"_s);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(120, 120);
    connect(&appearance, &Appearance::changed, this, &Canvas::invalidate);
    connect(&session.browser, &Browser::shownChanged, this, &Canvas::invalidate);
    connect(&session.browser, &Browser::datasetChanged, this, [this] { setScene(nullptr); });
    connect(&session.focus, &Focus::objectChanged, this, qOverload<>(&QWidget::update));
}

void Canvas::setScene(ViewedScenePtr viewed)
{
    if (!viewed || !m_viewed || viewed->scene.sample != m_viewed->scene.sample
        || viewed->scene.size != m_viewed->scene.size)
        m_view.reset();
    m_viewed = std::move(viewed);
    if (!m_viewed)
        expect({});
    invalidate();
    emit viewChanged();
}

void Canvas::setCaption(const QString& caption)
{
    if (std::exchange(m_caption, caption) != caption)
        update(0, 0, width(), int(2 * canvasMargin));
}

void Canvas::invalidate()
{
    const Backdrop wanted = m_viewed && isVisible() ? wantedBackdrop() : Backdrop();
    if (std::exchange(m_requested, wanted) == wanted)
        return;
    if (!wanted.viewed) {
        m_job.cancel();
        m_drawn = {};
        return update();
    }
    if (QImage picture = m_lookahead.pictureOf(wanted); !picture.isNull()) {
        m_job.cancel();
        return present(wanted, std::move(picture));
    }
    if (m_drawn.viewed == m_viewed && m_drawn.viewFromImage != wanted.viewFromImage)
        update();
    m_job.start([wanted, spare = std::exchange(m_spare, {})](
                    Progress&) mutable { return wanted.draw(std::move(spare)); },
                [this, wanted](QImage picture) { present(wanted, std::move(picture)); });
}

void Canvas::present(const Backdrop& backdrop, QImage picture)
{
    if (!m_expected.empty() && m_drawn.viewed && m_drawn.viewed != backdrop.viewed)
        m_lookahead.keep(m_drawn, std::exchange(m_picture, std::move(picture)));
    else
        m_spare = std::exchange(m_picture, std::move(picture));
    m_drawn = backdrop;
    update();
}

void Canvas::expect(std::vector<ViewedScenePtr> scenes)
{
    m_expected = std::move(scenes);
    lookAhead();
}

/// Only while the view is at rest, so that it never takes a core from what the user waits for.
void Canvas::lookAhead()
{
    if (m_job.isBusy() && !m_expected.empty())
        return;
    std::vector<Backdrop> backdrops;
    std::ranges::transform(m_expected, std::back_inserter(backdrops), [this](const ViewedScenePtr& viewed) {
        return backdropOf(viewed, fitted(viewed->scene));
    });
    m_lookahead.want(std::move(backdrops));
}

QTransform Canvas::fitted(const Scene& scene) const
{
    return fitInto({QPointF(), scene.size},
                   QRectF(rect()).adjusted(canvasMargin, 2 * canvasMargin, -canvasMargin, -canvasMargin));
}

QTransform Canvas::viewFromImage() const
{
    if (!m_viewed)
        return {};
    if (!m_view)
        return fitted(m_viewed->scene);
    const auto& [middle, scale] = *m_view;
    const QPointF offset = QRectF(rect()).center() - middle * scale;
    return {scale, 0, 0, scale, std::round(offset.x()), std::round(offset.y())};
}

void Canvas::setView(const QTransform& viewFromImage)
{
    const QPointF middle = viewFromImage.inverted().map(QRectF(rect()).center());
    const QSize size = m_viewed->scene.size;
    m_view = {
        {std::clamp<double>(middle.x(), 0, size.width()), std::clamp<double>(middle.y(), 0, size.height())},
        viewFromImage.m11()};
    invalidate();
    emit viewChanged();
}

void Canvas::fit()
{
    m_view.reset();
    invalidate();
    emit viewChanged();
}

void Canvas::zoomAbout(double zoom, QPointF pivot)
{
    if (!m_viewed)
        return;
    const double least =
        std::min(1.0, 64.0 / std::max(m_viewed->scene.size.width(), m_viewed->scene.size.height()));
    const double scale = std::clamp(zoom, least, mostZoom) / devicePixelRatioF();
    const QPointF offset = pivot - viewFromImage().inverted().map(pivot) * scale;
    setView({scale, 0, 0, scale, offset.x(), offset.y()});
}

void Canvas::panBy(QPointF distance)
{
    if (m_viewed)
        setView(viewFromImage() * QTransform::fromTranslate(distance.x(), distance.y()));
}

void Canvas::zoomOnObject(Row object)
{
    m_view.reset();
    if (const SceneObject* found = m_viewed ? m_viewed->scene.object(object) : nullptr) {
        const QRectF around = contextAround(found->extent());
        if (const QTransform closer = fitInto(around.adjusted(-20, -20, 20, 20), rect());
            closer.m11() > viewFromImage().m11())
            return setView(closer);
    }
    fit();
}

Backdrop Canvas::backdropOf(const ViewedScenePtr& viewed, const QTransform& viewFromImage) const
{
    const Appearance::Values& values = m_appearance.values();
    return {viewed,
            viewFromImage,
            size(),
            devicePixelRatioF(),
            m_appearance.styleFor(m_session.browser),
            values.brightness,
            values.gamma,
            palette().base().color(),
            font()};
}

void Canvas::paintEvent(QPaintEvent*)
{
    invalidate();
    QPainter painter(this);
    // Until the next backdrop is there, the last one follows a zoom or a drag.
    const bool isSameScene = m_viewed && m_drawn.viewed == m_viewed;
    const QTransform shift = isSameScene ? m_drawn.viewFromImage.inverted() * viewFromImage() : QTransform();
    if (!m_drawn.viewed || !shift.isIdentity() || m_drawn.size != size())
        painter.fillRect(rect(), palette().base());
    if (m_drawn.viewed)
        painter.drawImage(shift.mapRect(QRectF(QPointF(), m_drawn.size)), m_picture);
    if (isSameScene) {
        OverlayPainter overlay(painter, m_viewed->scene, viewFromImage(), rect(), m_requested.style);
        overlay.paintHighlight(m_session.focus.selectedObject());
        if (m_session.focus.hoveredObject() != m_session.focus.selectedObject())
            overlay.paintHighlight(m_session.focus.hoveredObject());
    }
    if (!m_caption.isEmpty())
        LabelLayout(painter, rect(), 12)
            .draw(m_caption, {{canvasMargin - 3, 3}}, palette().base().color(), palette().text().color());
    lookAhead();
    emit painted();
}

void Canvas::resizeEvent(QResizeEvent*)
{
    invalidate();
    emit viewChanged();
}

void Canvas::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        invalidate();
}

void Canvas::wheelEvent(QWheelEvent* event)
{
    zoomAbout(zoom() * std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
}

void Canvas::mousePressEvent(QMouseEvent* event)
{
    m_dragPosition = event->position();
    m_hasDragged = false;
}

void Canvas::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF distance = event->position() - m_dragPosition;
    if (event->buttons() & (Qt::LeftButton | Qt::MiddleButton)
        && (m_hasDragged || distance.manhattanLength() >= QApplication::startDragDistance())) {
        m_hasDragged = true;
        m_dragPosition = event->position();
        setCursor(Qt::ClosedHandCursor);
        panBy(distance);
    }
    if (!m_viewed)
        return;
    const QPointF point = viewFromImage().inverted().map(event->position());
    m_session.focus.hoverObject(objectUnder(event->position()));
    emit pointedAt(describePixel({int(std::floor(point.x())), int(std::floor(point.y()))}));
}

void Canvas::mouseReleaseEvent(QMouseEvent* event)
{
    unsetCursor();
    if (!m_hasDragged && event->button() == Qt::LeftButton)
        m_session.focus.selectObject(objectUnder(event->position()));
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    m_view ? fit() : zoomAbout(zoom() < 1 ? 1 : zoom() * 3, event->position());
}

void Canvas::leaveEvent(QEvent*)
{
    m_session.focus.hoverObject(noRow);
    emit pointedAt({});
}

void Canvas::keyPressEvent(QKeyEvent* event)
{
    static const QHash<int, QPointF> directions{
        {Qt::Key_Left, {1, 0}}, {Qt::Key_Right, {-1, 0}}, {Qt::Key_Up, {0, 1}}, {Qt::Key_Down, {0, -1}}};
    if (event->modifiers().testFlag(Qt::ShiftModifier) && directions.contains(event->key()))
        panBy(directions[event->key()] * 80);
    else
        event->ignore();
}

Row Canvas::objectUnder(QPointF position) const
{
    // The scene on screen can be the previous sample's while the next one loads.
    if (!m_viewed || m_viewed->scene.sample != m_session.focus.sample())
        return noRow;
    return objectAt(m_viewed->scene, viewFromImage().inverted().map(position), 3 / viewFromImage().m11(),
                    m_appearance.styleFor(m_session.browser));
}

QString Canvas::describePixel(QPoint pixel) const
{
    const Scene& scene = m_viewed->scene;
    if (!QRect(QPoint(), scene.size).contains(pixel))
        return {};
    QStringList values;
    for (int channel = 0; scene.tensor && channel < scene.tensor->channels; ++channel)
        values.append(QString::number(scene.tensor->at(channel, pixel), 'f', 3));
    if (!scene.tensor && scene.pixels.size() == scene.size) {
        const QRgb colour = scene.pixels.pixel(pixel);
        values = {u"RGB %1 %2 %3"_s.arg(qRed(colour)).arg(qGreen(colour)).arg(qBlue(colour))};
    }
    return u"x %1  y %2   %3"_s.arg(pixel.x()).arg(pixel.y()).arg(values.join(u"  "));
}

} // namespace proofsheet

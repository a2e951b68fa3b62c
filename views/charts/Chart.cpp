#include "views/charts/Chart.h"

#include "model/base/Phrase.h"
#include "views/common/Theme.h"
#include "views/common/Widgets.h"
#include "views/overlay/Colours.h"

#include <QAction>
#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace proofsheet {

Chart::Chart(QString title, QString subtitle) : m_title(std::move(title)), m_subtitle(std::move(subtitle))
{
    setAccessibleName(m_title);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(u"Save as PNG…"_s, this, [this] { emit saveRequested(toImage(), m_title); });
}

int Chart::headerHeight() const
{
    return padding + fontMetrics().height() * (m_subtitle.isEmpty() ? 1 : 2) + 10;
}

int Chart::heightForWidth(int width) const
{
    return headerHeight() + plotHeight(width - 2 * padding) + padding;
}

QRectF Chart::plot() const
{
    return rect().adjusted(padding, headerHeight(), -padding, -padding);
}

QImage Chart::toImage()
{
    setCurrent(-1);
    clearFocus();
    QImage image(size() * 2, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(2);
    image.fill(palette().base().color());
    render(&image, {}, {}, DrawChildren);
    return image;
}

void Chart::paintEvent(QPaintEvent* event)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? palette().highlight().color() : hairline(palette()));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);

    QRect line(padding, padding, width() - 2 * padding, fontMetrics().height());
    painter.setPen(quietText(palette()));
    painter.drawText(line.translated(0, line.height()), 0,
                     fontMetrics().elidedText(m_subtitle, Qt::ElideRight, line.width()));
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    painter.setFont(bold);
    painter.setPen(palette().text().color());
    painter.drawText(line, 0,
                     painter.fontMetrics().elidedText(m_title.simplified(), Qt::ElideRight, line.width()));
    painter.setFont(font());

    painter.save();
    paintPlot(painter, event->rect());
    painter.restore();
    if (m_current >= 0 && m_current < markCount()) {
        painter.setPen(withAlpha(palette().text().color(), 0.5));
        painter.setBrush(withAlpha(palette().text().color(), 0.06));
        painter.drawRoundedRect(markRect(m_current), 2, 2);
    }
}

int Chart::markAt(QPointF position) const
{
    for (int place = 0; place < markCount(); ++place) {
        if (markRect(place).contains(position))
            return place;
    }
    return -1;
}

void Chart::setCurrent(int place)
{
    if (std::exchange(m_current, place) == place)
        return;
    const Mark current = place < 0 ? Mark() : mark(place);
    setCursor(current.query.isEmpty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
    setAccessibleDescription(current.description);
    update();
}

void Chart::choose(int place)
{
    if (const QString query = mark(place).query; !query.isEmpty())
        emit chosen(query);
}

bool Chart::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int place = markAt(help->pos());
    QToolTip::showText(help->globalPos(), place < 0 ? QString() : plainToolTip(mark(place).description), this,
                       place < 0 ? QRect() : markRect(place).toRect());
    return true;
}

void Chart::mouseMoveEvent(QMouseEvent* event)
{
    setCurrent(markAt(event->position()));
}

void Chart::mouseReleaseEvent(QMouseEvent* event)
{
    if (const int place = markAt(event->position()); place >= 0 && event->button() == Qt::LeftButton)
        choose(place);
}

void Chart::keyPressEvent(QKeyEvent* event)
{
    const QHash<int, int> steps{
        {Qt::Key_Left, -1}, {Qt::Key_Right, 1}, {Qt::Key_Up, -marksPerRow()}, {Qt::Key_Down, marksPerRow()}};
    if (steps.contains(event->key()) && markCount() > 0) {
        setCurrent(m_current < 0 ? 0 : std::clamp(m_current + steps[event->key()], 0, markCount() - 1));
        QToolTip::showText(mapToGlobal(markRect(m_current).center()).toPoint(),
                           plainToolTip(accessibleDescription()), this);
    } else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && m_current >= 0
               && m_current < markCount()) {
        choose(m_current);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace proofsheet

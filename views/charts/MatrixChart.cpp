#include "views/charts/MatrixChart.h"

#include "views/overlay/Colours.h"

#include <QPainter>
#include <cmath>

namespace proofsheet {
namespace {

QFont smallFont(QFont font, int room)
{
    font.setPixelSize(std::clamp(room - 2, 7, 12));
    return font;
}

} // namespace

MatrixChart::MatrixChart(QString title, QString subtitle, QStringList names, std::vector<Cell> cells,
                         std::function<Mark(int, int)> describe)
    : Chart(std::move(title), std::move(subtitle)),
      m_names(std::move(names)),
      m_cells(std::move(cells)),
      m_describe(std::move(describe)),
      m_side(int(std::lround(std::sqrt(m_cells.size()))))
{
    const QFontMetrics metrics(smallFont(font(), 14));
    for (const QString& name : std::as_const(m_names))
        m_nameWidth = std::clamp(metrics.horizontalAdvance(name) + 10, m_nameWidth, 136);
}

int MatrixChart::cellSide(int width) const
{
    return std::clamp((width - m_nameWidth) / m_side, 2, m_names.isEmpty() ? 13 : m_side > 12 ? 24 : 40);
}

QRectF MatrixChart::markRect(int place) const
{
    const int side = cellSide(int(plot().width()));
    const int spare = int(plot().width()) - m_nameWidth - side * m_side;
    const QPoint cell(place % m_side, place / m_side);
    return {plot().topLeft() + QPoint(m_nameWidth + spare / 2, 0) + cell * side, QSizeF(side, side)};
}

void MatrixChart::paintPlot(QPainter& painter, const QRect& exposed) const
{
    const int side = cellSide(int(plot().width()));
    const QColor ground = mixed(palette().base().color(), palette().text().color(), 0.04);
    const double gap = m_names.isEmpty() ? 0 : 1;
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setFont(smallFont(font(), side / 2 + 1));
    for (int place = 0; place < markCount(); ++place) {
        const Cell& cell = m_cells[place];
        const QRectF rect = markRect(place).adjusted(0, 0, -gap, -gap);
        if (!rect.intersects(exposed))
            continue;
        const QColor colour =
            mixed(ground, cell.strength < 0 ? QColor(0xe8792b) : palette().highlight().color(),
                  std::isnan(cell.strength) ? 0 : std::abs(cell.strength));
        painter.fillRect(rect, colour);
        if (side >= 18 && !cell.figure.isEmpty()
            && painter.fontMetrics().horizontalAdvance(cell.figure) < side) {
            painter.setPen(textColourOn(colour));
            painter.drawText(rect, Qt::AlignCenter, cell.figure);
        }
    }

    painter.setFont(smallFont(font(), side));
    painter.setPen(palette().text().color());
    for (int place = 0; place < m_names.size(); ++place) {
        const QString name =
            painter.fontMetrics().elidedText(m_names[place].simplified(), Qt::ElideRight, m_nameWidth - 6);
        const QRectF label(-m_nameWidth, 0, m_nameWidth - 6, side);
        painter.drawText(label.translated(markRect(place * m_side).topLeft()),
                         Qt::AlignRight | Qt::AlignVCenter, name);
        painter.save();
        painter.translate(markRect((m_side - 1) * m_side + place).bottomLeft());
        painter.rotate(-90);
        painter.drawText(label, Qt::AlignRight | Qt::AlignVCenter, name);
        painter.restore();
    }
}

} // namespace proofsheet

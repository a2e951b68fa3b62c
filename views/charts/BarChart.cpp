#include "views/charts/BarChart.h"

#include "model/base/Phrase.h"
#include "views/common/Theme.h"
#include "views/overlay/Colours.h"

#include <QPainter>
#include <span>

namespace proofsheet {

void paintLegend(QPainter& painter, QPointF corner, const QStringList& names)
{
    const QPen ink = painter.pen();
    const QFontMetrics metrics = painter.fontMetrics();
    for (qsizetype series = 0; series < names.size(); ++series) {
        const QString name = metrics.elidedText(names[series].simplified(), Qt::ElideRight, 120);
        painter.setPen(Qt::NoPen);
        painter.setBrush(classColour(series));
        painter.drawEllipse(corner + QPointF(4, metrics.height() / 2.0), 4, 4);
        painter.setPen(ink);
        painter.drawText(corner + QPointF(13, metrics.ascent()), name);
        corner.rx() += metrics.horizontalAdvance(name) + 28;
    }
}

BarChart::BarChart(QString title, QString subtitle, std::vector<Bar> bars, QStringList series,
                   double fullLength)
    : Chart(std::move(title), std::move(subtitle)),
      m_bars(std::move(bars)),
      m_series(std::move(series)),
      m_fullLength(fullLength)
{
    for (const Bar& bar : m_bars)
        m_fullLength = std::max({m_fullLength, std::ranges::max(bar.lengths), 1e-12});
}

Chart::Mark BarChart::mark(int place) const
{
    return place < shownBars() ? m_bars[place].mark : Mark{phrase("Show all %1", m_bars.size())};
}

QRectF BarChart::markRect(int place) const
{
    return {plot().left() - 4, plot().top() + legendHeight() + place * rowHeight(), plot().width() + 8,
            double(rowHeight())};
}

void BarChart::choose(int place)
{
    if (place < shownBars())
        return Chart::choose(place);
    m_isOpen = true;
    emit heightChanged();
}

void BarChart::paintPlot(QPainter& painter, const QRect& exposed) const
{
    int labelWidth = 0;
    int figureWidth = 0;
    for (const Bar& bar : std::span(m_bars).first(std::min(shownBars(), 60))) {
        labelWidth = std::max(labelWidth, fontMetrics().horizontalAdvance(bar.label.left(40)) + 2);
        figureWidth = std::max(figureWidth, fontMetrics().horizontalAdvance(bar.figure));
    }
    labelWidth = std::min(labelWidth, int(plot().width() * 0.45));
    paintLegend(painter, plot().topLeft(), m_series);

    for (int place = 0; place < shownBars(); ++place) {
        const Bar& bar = m_bars[place];
        const QRectF row = markRect(place).adjusted(4, 0, -4, 0);
        if (!row.intersects(exposed))
            continue;
        painter.setPen(palette().text().color());
        painter.drawText(row, Qt::AlignVCenter,
                         fontMetrics().elidedText(bar.label.simplified(), Qt::ElideRight, labelWidth));
        painter.setPen(quietText(palette()));
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, bar.figure);

        const QRectF room = row.adjusted(labelWidth + 10, 4, -figureWidth - 10, -4);
        const double thickness = room.height() / double(bar.lengths.size());
        painter.setPen(Qt::NoPen);
        for (size_t series = 0; series < bar.lengths.size(); ++series) {
            const double length = bar.lengths[series] > 0
                                      ? std::max(1.5, room.width() * bar.lengths[series] / m_fullLength)
                                      : 0;
            painter.setBrush(m_series.isEmpty() ? palette().highlight().color()
                                                : classColour(qsizetype(series)));
            painter.drawRoundedRect(
                QRectF(room.left(), room.top() + double(series) * thickness, length, thickness - 1), 1.5,
                1.5);
        }
    }
    if (isShortened()) {
        painter.setPen(palette().link().color());
        painter.drawText(markRect(fewBars).adjusted(4, 0, 0, 0), Qt::AlignVCenter, mark(fewBars).description);
    }
}

} // namespace proofsheet

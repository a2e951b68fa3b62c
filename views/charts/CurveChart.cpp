#include "views/charts/CurveChart.h"

#include "model/base/Phrase.h"
#include "views/charts/BarChart.h"
#include "views/common/Theme.h"
#include "views/overlay/Colours.h"

#include <QPainter>

namespace proofsheet {

CurveChart::CurveChart(QString title, QStringList names, std::vector<std::vector<double>> curves)
    : Chart(std::move(title), u"Precision upwards, recall to the right"_s),
      m_names(std::move(names)),
      m_curves(std::move(curves))
{}

QPointF CurveChart::pointAt(double recall, double precision) const
{
    return axes().bottomLeft() + QPointF(recall * axes().width(), -precision * axes().height());
}

Chart::Mark CurveChart::mark(int place) const
{
    QStringList lines{phrase("Precision at recall %1", place / double(markCount() - 1))};
    for (size_t curve = 0; curve < m_curves.size(); ++curve)
        lines.append(phrase("%1: %2", m_names[qsizetype(curve)], m_curves[curve][place]));
    return {lines.join(u'\n')};
}

QRectF CurveChart::markRect(int place) const
{
    const double step = 1.0 / (markCount() - 1);
    return {pointAt((place - 0.5) * step, 1), pointAt((place + 0.5) * step, 0)};
}

void CurveChart::paintPlot(QPainter& painter, const QRect&) const
{
    paintLegend(painter, plot().topLeft(), m_names);
    for (const double level : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        painter.setPen(hairline(palette()));
        painter.drawLine(pointAt(0, level), pointAt(1, level));
        painter.drawLine(pointAt(level, 0), pointAt(level, 1));
        if (level == 0.25 || level == 0.75)
            continue;
        painter.setPen(quietText(palette()));
        painter.drawText(QRectF(pointAt(0, level) + QPointF(-36, -10), QSizeF(30, 20)),
                         Qt::AlignRight | Qt::AlignVCenter, toText(level));
        painter.drawText(QRectF(pointAt(level, 0) + QPointF(-20, 4), QSizeF(40, 20)), Qt::AlignHCenter,
                         toText(level));
    }
    for (size_t curve = 0; curve < m_curves.size(); ++curve) {
        QPolygonF line;
        for (int place = 0; place < markCount(); ++place)
            line.append(pointAt(place / double(markCount() - 1), m_curves[curve][place]));
        painter.setPen(QPen(classColour(qsizetype(curve)), 2));
        painter.drawPolyline(line);
    }
}

} // namespace proofsheet

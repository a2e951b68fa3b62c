#pragma once

#include "views/charts/Chart.h"

namespace proofsheet {

/// Precision against recall, both from 0 to 1.
class CurveChart : public Chart {
    Q_OBJECT

public:
    /// Each curve has its precision at evenly spaced recalls.
    CurveChart(QString title, QStringList names, std::vector<std::vector<double>> curves);

    int markCount() const override { return m_curves.empty() ? 0 : int(m_curves.front().size()); }
    Mark mark(int place) const override;
    QRectF markRect(int place) const override;

protected:
    int plotHeight(int width) const override { return std::min(width * 3 / 4, 320); }
    void paintPlot(QPainter& painter, const QRect& exposed) const override;

private:
    QRectF axes() const
    {
        return plot().adjusted(28, fontMetrics().height() + 12, -8, -fontMetrics().height() - 4);
    }
    QPointF pointAt(double recall, double precision) const;

    QStringList m_names;
    std::vector<std::vector<double>> m_curves;
};

} // namespace proofsheet

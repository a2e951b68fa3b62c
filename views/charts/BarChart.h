#pragma once

#include "views/charts/Chart.h"

namespace proofsheet {

/// A labelled row for each bar. A long list shows its first rows until it is opened.
class BarChart : public Chart {
    Q_OBJECT

public:
    struct Bar {
        QString label;
        /// One for each series.
        std::vector<double> lengths;
        /// Written after the bar.
        QString figure;
        Mark mark;
    };

    /// `series` names the lengths of each bar when there are several. `fullLength` is the longest if 0.
    BarChart(QString title, QString subtitle, std::vector<Bar> bars, QStringList series = {},
             double fullLength = 0);

    int markCount() const override { return shownBars() + (isShortened() ? 1 : 0); }
    Mark mark(int place) const override;
    QRectF markRect(int place) const override;

protected:
    int plotHeight(int) const override { return legendHeight() + markCount() * rowHeight(); }
    void paintPlot(QPainter& painter, const QRect& exposed) const override;
    void choose(int place) override;

private:
    static constexpr int fewBars = 14;

    bool isShortened() const { return !m_isOpen && m_bars.size() > fewBars + 2; }
    int shownBars() const { return isShortened() ? fewBars : int(m_bars.size()); }
    int rowHeight() const { return std::max(fontMetrics().height() + 4, int(m_series.size()) * 5 + 8); }
    int legendHeight() const { return m_series.isEmpty() ? 0 : fontMetrics().height() + 8; }

    std::vector<Bar> m_bars;
    QStringList m_series;
    double m_fullLength;
    bool m_isOpen = false;
};

/// A row of coloured dots with their names, from `corner`.
void paintLegend(QPainter& painter, QPointF corner, const QStringList& names);

} // namespace proofsheet

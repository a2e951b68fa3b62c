#pragma once

#include "views/charts/Chart.h"

namespace proofsheet {

/// A square of coloured cells, with or without names along its sides.
class MatrixChart : public Chart {
    Q_OBJECT

public:
    struct Cell {
        /// From -1 to 1; the negative side has another hue.
        double strength = 0;
        /// Written in the cell when there is room.
        QString figure;
    };

    /// `cells` go row by row. Marks are described on demand, since there are thousands.
    MatrixChart(QString title, QString subtitle, QStringList names, std::vector<Cell> cells,
                std::function<Mark(int row, int column)> describe);

    bool isWide() const override { return m_names.size() > 12; }
    int markCount() const override { return int(m_cells.size()); }
    Mark mark(int place) const override { return m_describe(place / m_side, place % m_side); }
    QRectF markRect(int place) const override;

protected:
    int plotHeight(int width) const override { return m_nameWidth + cellSide(width) * m_side; }
    void paintPlot(QPainter& painter, const QRect& exposed) const override;
    int marksPerRow() const override { return m_side; }

private:
    int cellSide(int width) const;

    QStringList m_names;
    std::vector<Cell> m_cells;
    std::function<Mark(int, int)> m_describe;
    int m_side;
    int m_nameWidth = 0;
};

} // namespace proofsheet

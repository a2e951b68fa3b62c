#pragma once

#include "views/charts/Chart.h"

#include <QScrollArea>

class QLabel;

namespace proofsheet {

/// Charts in as many columns as fit, each put into the shortest.
class ChartBoard : public QScrollArea {
    Q_OBJECT

public:
    ChartBoard();

    /// It takes the charts. Without any, it shows the message.
    void setCharts(QList<Chart*> charts, const QString& message = {});
    const QList<Chart*>& charts() const { return m_charts; }

signals:
    void chosen(const QString& query);
    void saveRequested(const QImage& image, const QString& name);
    void chartsChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();

    QList<Chart*> m_charts;
    QLabel* m_message;
};

} // namespace proofsheet

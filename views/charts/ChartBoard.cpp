#include "views/charts/ChartBoard.h"

#include "views/common/Widgets.h"

#include <QLabel>

namespace proofsheet {

ChartBoard::ChartBoard() : m_message(wrappingLabel({}, TextRole::Quiet))
{
    setFrameShape(NoFrame);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidget(new QWidget);
    m_message->setParent(widget());
    m_message->setAlignment(Qt::AlignCenter);
}

void ChartBoard::setCharts(QList<Chart*> charts, const QString& message)
{
    for (Chart* old : std::exchange(m_charts, std::move(charts))) {
        if (old->hasFocus())
            setFocus();
        old->hide();
        old->deleteLater();
    }
    QWidget* previous = this;
    for (Chart* chart : std::as_const(m_charts)) {
        chart->setParent(widget());
        chart->show();
        setTabOrder(std::exchange(previous, chart), chart);
        connect(chart, &Chart::chosen, this, &ChartBoard::chosen);
        connect(chart, &Chart::saveRequested, this, &ChartBoard::saveRequested);
        connect(chart, &Chart::heightChanged, this, &ChartBoard::arrange);
    }
    showText(m_message, m_charts.isEmpty() ? message : QString());
    arrange();
    emit chartsChanged();
}

void ChartBoard::resizeEvent(QResizeEvent* event)
{
    QScrollArea::resizeEvent(event);
    arrange();
}

void ChartBoard::arrange()
{
    constexpr int gap = 10;
    constexpr int narrowest = 350;
    const int room = viewport()->width() - gap;
    std::vector<int> bottoms(std::max(1, room / narrowest), gap);
    const int step = room / int(bottoms.size());
    for (Chart* chart : std::as_const(m_charts)) {
        const int span = chart->isWide() ? std::min(int(bottoms.size()), 3) : 1;
        const auto first = chart->isWide() ? bottoms.begin() : std::ranges::min_element(bottoms);
        const int width = span * step - gap;
        chart->setGeometry(gap + int(first - bottoms.begin()) * step, *std::max_element(first, first + span),
                           width, chart->heightForWidth(width));
        std::fill_n(first, span, chart->geometry().bottom() + 1 + gap);
    }
    widget()->resize(viewport()->width(), std::max(std::ranges::max(bottoms), viewport()->height()));
    m_message->setGeometry(viewport()->rect().adjusted(40, 0, -40, 0));
}

} // namespace proofsheet

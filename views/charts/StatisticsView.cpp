#include "views/charts/StatisticsView.h"

#include "model/stats/Statistics.h"
#include "model/transforms/LabelCost.h"
#include "views/charts/BarChart.h"
#include "views/charts/MatrixChart.h"

namespace proofsheet {
namespace {

using Bars = std::vector<BarChart::Bar>;

BarChart::Bar countBar(const QString& label, qint64 count, const QString& query)
{
    return {label, {double(count)}, toText(count), {phrase("%1: %2", label, count), query}};
}

/// With several splits, the bars are shares of each, so that a small split can be held against a large one.
Chart* classChart(const Statistics& statistics)
{
    constexpr qsizetype mostSeries = 4;
    const ClassCounts& counts = statistics.classes;
    QStringList series;
    std::vector<std::pair<qsizetype, double>> splitTotals;
    for (qsizetype split = 0; split < statistics.splits.size() && series.size() < mostSeries; ++split) {
        if (const qint64 total = std::reduce(counts.bySplit[split].begin(), counts.bySplit[split].end());
            total > 0) {
            series.append(statistics.splits[split]);
            splitTotals.emplace_back(split, total);
        }
    }
    const bool compares = series.size() > 1;
    Bars bars;
    for (const Row category : counts.commonestFirst()) {
        const QString& name = counts.classes[category];
        BarChart::Bar& bar = bars.emplace_back(
            countBar(name, counts.totals[category], phrase("%1 = %2", counts.field, query::quoted(name))));
        if (!compares)
            continue;
        bar.lengths.clear();
        QStringList shares;
        for (const auto& [split, total] : splitTotals) {
            const qint64 count = counts.bySplit[split][category];
            bar.lengths.push_back(double(count) / total);
            bar.mark.description +=
                phrase("\n%1: %2 (%3)", statistics.splits[split], count, percent(bar.lengths.back()));
            shares.append(percent(bar.lengths.back()));
        }
        if (shares.size() <= 3)
            bar.figure = shares.join(u" · ");
    }
    return bars.empty()
               ? nullptr
               : new BarChart(u"Classes"_s, compares ? u"Bars are shares of each split"_s : QString(),
                              std::move(bars), compares ? series : QStringList());
}

Chart* splitChart(const Statistics& statistics)
{
    Bars bars;
    for (qsizetype split = 0; split < statistics.splits.size(); ++split)
        bars.push_back(countBar(statistics.splits[split], statistics.samplesBySplit[split],
                                u"split = "_s + query::quoted(statistics.splits[split])));
    return bars.size() < 2 ? nullptr : new BarChart(u"Splits"_s, {}, std::move(bars));
}

Chart* rateChart(const Statistics& statistics)
{
    Bars bars;
    for (const Statistics::Rate& rate : statistics.rates)
        bars.push_back(
            {rate.field,
             {rate.rate()},
             rate.known < 100 ? phrase("%1 of %2", rate.yes, rate.known) : percent(rate.rate()),
             {phrase("%1: %2 of %3", rate.field, rate.yes, rate.known), query::quoted(rate.field)}});
    std::ranges::stable_sort(bars, std::greater(), &BarChart::Bar::lengths);
    return bars.empty() ? nullptr : new BarChart(u"Attribute rates"_s, {}, std::move(bars), {}, 1);
}

Chart* heatMapChart(const Statistics& statistics)
{
    if (statistics.heatMap.empty())
        return nullptr;
    const auto most = double(std::max<qint64>(1, std::ranges::max(statistics.heatMap)));
    std::vector<MatrixChart::Cell> cells;
    cells.reserve(statistics.heatMap.size());
    for (const qint64 count : statistics.heatMap)
        cells.push_back({std::sqrt(double(count) / most)});
    return new MatrixChart(u"Box positions"_s, u"Where in the image the centres lie"_s, {}, std::move(cells),
                           [counts = statistics.heatMap](int row, int column) {
                               return Chart::Mark{
                                   counted(counts[row * Statistics::heatMapSide + column], "box")};
                           });
}

Chart* correlationChart(const Statistics& statistics)
{
    if (std::ranges::count_if(statistics.correlations, [](double r) { return !std::isnan(r); })
        <= statistics.correlated.size())
        return nullptr;
    std::vector<MatrixChart::Cell> cells;
    cells.reserve(statistics.correlations.size());
    for (const double r : statistics.correlations)
        cells.push_back({r, std::isnan(r) || statistics.correlated.size() > 12 ? QString() : toText(r)});
    const auto describe = [names = statistics.correlated, values = statistics.correlations](int row,
                                                                                            int column) {
        const double r = values[row * names.size() + column];
        return Chart::Mark{phrase("%1 and %2: %3", names[row], names[column],
                                  std::isnan(r) ? u"one never varies"_s : u"r = "_s + toText(r)),
                           phrase("%1 and %2", query::quoted(names[row]), query::quoted(names[column]))};
    };
    return new MatrixChart(u"Attribute correlation"_s, u"Blue go together, orange exclude each other"_s,
                           statistics.correlated, std::move(cells), describe);
}

QList<Chart*> statisticsCharts(const Statistics& statistics)
{
    if (statistics.samples == 0)
        return {};
    QList<Chart*> charts{classChart(statistics), rateChart(statistics), splitChart(statistics)};
    for (const Histogram& histogram : statistics.histograms) {
        Bars bars;
        for (const Histogram::Bin& bin : histogram.bins)
            bars.push_back(countBar(bin.label, bin.count, bin.query));
        charts.append(bars.empty() ? nullptr : new BarChart(histogram.title, {}, std::move(bars)));
    }
    charts += {heatMapChart(statistics), correlationChart(statistics)};
    charts.removeAll(nullptr);
    return charts;
}

} // namespace

StatisticsView::StatisticsView(Browser& browser) : m_browser(browser)
{
    setAccessibleName(u"Statistics"_s);
    connect(&browser, &Browser::shownChanged, this, &StatisticsView::refresh);
    connect(&browser, &Browser::datasetChanged, this, [this] {
        m_job.cancel();
        m_inputs = {};
        setCharts({});
    });
    connect(this, &ChartBoard::chosen, &browser, &Browser::narrow);
}

void StatisticsView::showEvent(QShowEvent* event)
{
    ChartBoard::showEvent(event);
    refresh();
}

void StatisticsView::refresh()
{
    const Browser::Shown& shown = m_browser.shown();
    if (!isVisible() || !shown.fields)
        return;
    if (const std::pair inputs(shown.selection, shown.snapshot().dataset);
        std::exchange(m_inputs, inputs) == inputs)
        return;
    m_job.start([shown](Progress&) { return computeStatistics(*shown.selection, *shown.fields); },
                [this](const Statistics& statistics) {
                    setCharts(statisticsCharts(statistics),
                              u"There is nothing to count.\nLoosen the filter, or go back with Alt+Left."_s);
                });
}

} // namespace proofsheet

#include "views/predictions/EvaluationCharts.h"

#include "model/query/Syntax.h"
#include "views/charts/BarChart.h"
#include "views/charts/CurveChart.h"
#include "views/charts/MatrixChart.h"

namespace proofsheet {
namespace {

QString threeDecimals(double value)
{
    return value < 0 ? u"–"_s : QString::number(value, 'f', 3);
}

QString nameOrNothing(qint32 category, const Dataset& dataset)
{
    return category == Matches::background ? u"(nothing)"_s : dataset.categories[category].name;
}

Chart* summaryChart(const Evaluation& evaluation)
{
    std::vector<BarChart::Bar> bars;
    bars.reserve(evaluation.figures.size());
    for (const Evaluation::Figure& figure : evaluation.figures)
        bars.push_back({figure.key,
                        {std::max(figure.value, 0.0)},
                        threeDecimals(figure.value),
                        {figure.description.simplified()}});
    return new BarChart(u"COCO summary"_s, u"Over all scores, as pycocotools gives it"_s, std::move(bars), {},
                        1);
}

Chart* precisionByClass(const Evaluation& evaluation, const Dataset& dataset)
{
    std::vector<BarChart::Bar> bars;
    for (size_t category = 0; category < evaluation.classes.size(); ++category) {
        const Evaluation::ClassResult& result = evaluation.classes[category];
        const QString& name = dataset.categories[category].name;
        if (result.truths > 0)
            bars.push_back(
                {name,
                 {result.averagePrecision},
                 threeDecimals(result.averagePrecision),
                 {phrase("%1: %2\nAP50 %3, AP75 %4\nClick to see its mistakes", name,
                         counted(result.truths, "object"), threeDecimals(result.averagePrecision50),
                         threeDecimals(result.averagePrecision75)),
                  phrase("class = %1 and match in (fp, fn)", query::quoted(name))}});
    }
    std::ranges::stable_sort(bars, {}, &BarChart::Bar::lengths);
    return new BarChart(u"AP by class"_s, u"The weakest first"_s, std::move(bars), {}, 1);
}

Chart* curveChart(const Evaluation& evaluation, const Dataset& dataset, int category)
{
    constexpr std::array<size_t, 3> thresholds{0, 5, 8};
    std::vector curves(thresholds.size(), std::vector<double>(Evaluation::recallLevels));
    const auto classes =
        category < 0 ? std::span(evaluation.classes) : std::span(evaluation.classes).subspan(category, 1);
    const auto count =
        double(std::ranges::count_if(classes, [](const auto& result) { return result.truths > 0; }));
    for (const Evaluation::ClassResult& result : classes) {
        for (size_t curve = 0; curve < curves.size() && result.truths > 0; ++curve)
            std::ranges::transform(curves[curve], result.curves[thresholds[curve]], curves[curve].begin(),
                                   [count](double sum, double precision) { return sum + precision / count; });
    }
    return new CurveChart(phrase("Precision and recall: %1",
                                 category < 0 ? u"all classes"_s : dataset.categories[category].name),
                          {u"IoU 0.5"_s, u"IoU 0.75"_s, u"IoU 0.9"_s}, std::move(curves));
}

Chart::Mark confusionMark(qint32 truth, qint32 predicted, qint64 count, const Dataset& dataset)
{
    return {phrase("Labelled %1, predicted %2: %3", nameOrNothing(truth, dataset),
                   nameOrNothing(predicted, dataset), count),
            count > 0 ? Confusion::queryFor(truth, predicted, dataset) : QString()};
}

Chart* mistakeChart(const Confusion& confusion, const Dataset& dataset)
{
    std::vector<BarChart::Bar> bars;
    for (const auto& [pair, count] : confusion.counts) {
        if (pair.first != pair.second)
            bars.push_back(
                {phrase("%1 → %2", nameOrNothing(pair.first, dataset), nameOrNothing(pair.second, dataset)),
                 {double(count)},
                 toText(count),
                 confusionMark(pair.first, pair.second, count, dataset)});
    }
    std::ranges::stable_sort(bars, std::greater(), &BarChart::Bar::lengths);
    bars.resize(std::min<size_t>(bars.size(), 500));
    return bars.empty() ? nullptr
                        : new BarChart(u"Mistakes"_s, u"From the label to the prediction"_s, std::move(bars));
}

Chart* confusionChart(const Confusion& confusion, const Dataset& dataset)
{
    constexpr size_t mostClasses = 30;
    std::map<qint32, qint64> involved;
    std::map<qint32, qint64> rowTotals;
    for (const auto& [pair, count] : confusion.counts) {
        involved[pair.first] += count;
        involved[pair.second] += count;
        rowTotals[pair.first] += count;
    }
    involved.erase(Matches::background);
    std::vector<qint32> order;
    order.reserve(involved.size() + 1);
    for (const auto& [category, count] : involved)
        order.push_back(category);
    std::ranges::stable_sort(order, std::greater(), [&](qint32 category) { return involved[category]; });
    order.resize(std::min(order.size(), mostClasses));
    order.push_back(Matches::background);

    QStringList names;
    std::vector<MatrixChart::Cell> cells;
    std::vector<Chart::Mark> marks;
    for (const qint32 truth : order) {
        names.append(nameOrNothing(truth, dataset));
        for (const qint32 predicted : order) {
            const auto found = confusion.counts.find({truth, predicted});
            const qint64 count = found == confusion.counts.end() ? 0 : found->second;
            const double share = count > 0 ? 0.15 + 0.85 * double(count) / double(rowTotals[truth]) : 0;
            cells.push_back(
                {truth == predicted ? share : -share, count > 0 ? QString::number(count) : QString()});
            marks.push_back(count > 0 ? confusionMark(truth, predicted, count, dataset) : Chart::Mark());
        }
    }
    const QString scope =
        involved.size() > mostClasses ? phrase("; the %1 commonest classes", mostClasses) : QString();
    return new MatrixChart(
        u"Confusion"_s, u"Rows are labels, columns predictions"_s + scope, names, std::move(cells),
        [marks, side = order.size()](int row, int column) { return marks[row * side + column]; });
}

} // namespace

QList<Chart*> evaluationCharts(const Evaluation& evaluation, const Confusion& confusion,
                               const Dataset& dataset, int category)
{
    QList<Chart*> charts{summaryChart(evaluation), curveChart(evaluation, dataset, category),
                         precisionByClass(evaluation, dataset), mistakeChart(confusion, dataset),
                         confusionChart(confusion, dataset)};
    charts.removeAll(nullptr);
    return charts;
}

} // namespace proofsheet

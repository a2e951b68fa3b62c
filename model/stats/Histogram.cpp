#include "model/stats/Histogram.h"

#include "model/query/Syntax.h"

namespace proofsheet {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

void forEachMarked(const Field& field, std::span<const quint8> marks, const auto& visit)
{
    std::array<double, 2048> numbers{};
    for (size_t first = 0; first < marks.size(); first += numbers.size()) {
        const RowRange rows = rowsBetween(first, std::min(marks.size(), first + numbers.size()));
        field.readNumbers(rows, numbers.data());
        for (const Row row : rows) {
            if (marks[row] && !std::isnan(numbers[row - first]))
                visit(numbers[row - first]);
        }
    }
}

} // namespace

std::vector<Histogram::Bin> binned(const Field& field, std::span<const quint8> marks,
                                   const std::vector<double>& edges,
                                   const std::function<QString(double, double)>& label)
{
    std::vector<qint64> counts(edges.size() + 1);
    forEachMarked(field, marks, [&](double number) {
        ++counts[std::ranges::count_if(edges, [number](double edge) { return edge <= number; })];
    });
    std::vector<Histogram::Bin> bins;
    for (size_t bin = 0; bin < counts.size(); ++bin) {
        const double from = bin == 0 ? -infinity : edges[bin - 1];
        const double to = bin == edges.size() ? infinity : edges[bin];
        QStringList terms;
        if (std::isfinite(from))
            terms.append(phrase("%1 >= %2", query::quoted(field.name), exactText(from)));
        if (std::isfinite(to))
            terms.append(phrase("%1 < %2", query::quoted(field.name), exactText(to)));
        if (!bins.empty() || counts[bin] > 0)
            bins.push_back({label(from, to), terms.join(u" and "), counts[bin]});
    }
    while (!bins.empty() && bins.back().count == 0)
        bins.pop_back();
    return bins;
}

std::vector<double> evenEdges(const Field& field, std::span<const quint8> marks)
{
    double least = infinity;
    double most = -infinity;
    forEachMarked(field, marks, [&](double number) {
        if (std::isfinite(number)) {
            least = std::min(least, number);
            most = std::max(most, number);
        }
    });
    if (!(most > least) || !std::isfinite(most - least))
        return {std::isfinite(least) ? least : 0};
    const double rough = (most - least) / 12;
    const double power = std::pow(10.0, std::floor(std::log10(rough)));
    const double step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    std::vector<double> edges;
    for (int i = 0; i <= 14 && (edges.empty() || edges.back() <= most); ++i)
        edges.push_back(QString::number((std::floor(least / step) + i) * step, 'g', 14).toDouble());
    return edges;
}

QString rangeLabel(double from, double to)
{
    if (!std::isfinite(from))
        return phrase("< %1", exactText(to));
    return std::isfinite(to) ? phrase(from < 0 ? "%1 to %2" : "%1–%2", exactText(from), exactText(to))
                             : phrase("≥ %1", exactText(from));
}

} // namespace proofsheet

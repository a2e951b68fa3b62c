#include "app/commands/Command.h"
#include "model/stats/Statistics.h"
#include "model/transforms/ChannelMoments.h"
#include "model/transforms/LabelCost.h"

namespace proofsheet {
namespace {

/// The same figures for people and for programs, gathered side by side.
struct Sheet { // NOLINT(bugprone-exception-escape): a JSON value allocates while it takes itself apart.
    Json json;
    QStringList lines;

    void addTable(const QString& title, const QList<QStringList>& rows)
    {
        if (!rows.isEmpty())
            lines += QStringList{QString(), title} + alignedRows(rows);
    }
};

void addCounts(Sheet& sheet, const Statistics& statistics)
{
    sheet.json = {{"samples", statistics.samples},
                  {"objects", statistics.objects},
                  {"splits", Json::object()},
                  {"classes", Json::object()}};
    sheet.lines.append(
        phrase("%1, %2", counted(statistics.samples, "sample"), counted(statistics.objects, "object")));
    QList<QStringList> rows;
    for (qsizetype split = 0; split < statistics.splits.size(); ++split) {
        sheet.json["splits"][statistics.splits[split].toStdString()] = statistics.samplesBySplit[split];
        rows.append({statistics.splits[split], toText(statistics.samplesBySplit[split])});
    }
    sheet.addTable(u"Splits"_s, rows);

    const ClassCounts& counts = statistics.classes;
    rows = {QStringList{QString(), u"all"_s} + statistics.splits};
    for (const Row category : counts.commonestFirst()) {
        Json& entry = sheet.json["classes"][counts.classes[category].toStdString()];
        entry["count"] = counts.totals[category];
        rows.append({counts.classes[category], toText(counts.totals[category])});
        for (qsizetype split = 0; split < statistics.splits.size(); ++split) {
            entry["splits"][statistics.splits[split].toStdString()] = counts.bySplit[split][category];
            rows.last().append(toText(counts.bySplit[split][category]));
        }
    }
    sheet.addTable(u"Classes"_s, rows.size() > 1 ? rows : QList<QStringList>());
}

void addRates(Sheet& sheet, const Statistics& statistics)
{
    QList<QStringList> rows;
    sheet.json["attributes"] = Json::object();
    for (const Statistics::Rate& rate : statistics.rates) {
        sheet.json["attributes"][rate.field.toStdString()] = {
            {"true", rate.yes}, {"known", rate.known}, {"rate", rate.rate()}};
        rows.append({rate.field, percent(rate.rate()), phrase("%1 of %2", rate.yes, rate.known)});
    }
    sheet.addTable(u"Attribute rates"_s, rows);

    const qsizetype count = statistics.correlated.size();
    std::multimap<double, QStringList, std::greater<>> strongest;
    Json matrix = Json::array();
    for (qsizetype one = 0; one < count; ++one) {
        const auto row = std::span(statistics.correlations).subspan(one * count, count);
        matrix.push_back(std::vector(row.begin(), row.end()));
        for (qsizetype other = 0; other < one; ++other) {
            if (!std::isnan(row[other]))
                strongest.emplace(std::abs(row[other]),
                                  QStringList{statistics.correlated[other], statistics.correlated[one],
                                              QString::number(row[other], 'f', 2)});
        }
    }
    sheet.json["correlations"] = {{"attributes", jsonOf(statistics.correlated)}, {"matrix", matrix}};
    rows.clear();
    for (const auto& [strength, row] : strongest)
        rows.append(row);
    sheet.addTable(u"Strongest correlations"_s, rows.mid(0, 10));
}

void addDistributions(Sheet& sheet, const Statistics& statistics)
{
    sheet.json["histograms"] = Json::object();
    for (const Histogram& histogram : statistics.histograms) {
        QList<QStringList> rows;
        Json& bins = sheet.json["histograms"][histogram.key.toStdString()] = Json::array();
        for (const Histogram::Bin& bin : histogram.bins) {
            bins.push_back(
                {{"label", jsonOf(bin.label)}, {"count", bin.count}, {"query", jsonOf(bin.query)}});
            rows.append({bin.label, toText(bin.count)});
        }
        sheet.addTable(histogram.title, rows);
    }
    Json& heatMap = sheet.json["box_centres"] = Json::array();
    for (auto row = statistics.heatMap.begin(); row != statistics.heatMap.end();
         row += Statistics::heatMapSide)
        heatMap.push_back(std::vector(row, row + Statistics::heatMapSide));
}

void addLabelCost(Sheet& sheet, const Workspace& workspace)
{
    const Dataset& dataset = workspace.dataset();
    const LabelCost::Summary summary =
        workspace.snapshot.labelCost->summarise(dataset, workspace.selection.objects);
    QList<QStringList> rows{QStringList{QString()} + LabelCost::fateNames()};
    const auto tallied = [&](const QString& name, const LabelCost::Tally& tally) {
        Json json;
        rows.append({name});
        for (size_t fate = 0; fate < tally.counts.size(); ++fate) {
            json[LabelCost::fateNames()[qsizetype(fate)].toStdString()] = tally.counts[fate];
            rows.last().append(toText(tally.counts[fate]));
        }
        return json;
    };
    Json& cost = sheet.json["label_cost"] = tallied(u"all"_s, summary.all);
    for (size_t category = 0; category < summary.byClass.size(); ++category) {
        if (const QString& name = dataset.categories[category].name; summary.byClass[category].total() > 0)
            cost["classes"][name.toStdString()] = tallied(name, summary.byClass[category]);
    }
    sheet.addTable(summary.sentence(dataset), rows);
}

void addMoments(Sheet& sheet, const ChannelMoments& moments)
{
    sheet.json["pixels"] = {{"mean", moments.mean},
                            {"std", moments.deviation},
                            {"images", moments.images},
                            {"skipped", moments.skipped}};
    sheet.addTable(moments.scope(), {{moments.normalizeStep()}});
}

class StatsCommand final : public Command {
public:
    StatsCommand()
        : Command({"stats", "Print how the selection is made up",
                   "proofsheet stats ~/data/coco --split train\n"
                   "proofsheet stats ~/data/coco --transform 'resize(256), center_crop(224)' --pixels"})
    {}

    void addOptions(CLI::App& app) override
    {
        app.add_flag("--pixels", m_measuresPixels, "Also measure each channel's mean and standard deviation");
    }

    Result<ExitStatus> run(Workspace& workspace) override
    {
        const Transform& transform = workspace.supplier.transform;
        if (const Result<> ready = workspace.supply(transform.isActive() ? Need::LabelCost : Need::Sizes);
            !ready)
            return fail(ready.error());
        const Statistics statistics = computeStatistics(workspace.selection, Fields(workspace.snapshot));
        Sheet sheet;
        addCounts(sheet, statistics);
        addRates(sheet, statistics);
        addDistributions(sheet, statistics);
        if (transform.isActive() && workspace.snapshot.truthCount() > 0)
            addLabelCost(sheet, workspace);
        if (m_measuresPixels) {
            const Result<ChannelMoments> moments = measureChannels(
                workspace.dataset(), workspace.selection.samples, transform, workspace.progress());
            if (!moments)
                return fail(moments.error());
            addMoments(sheet, *moments);
        }
        printsJson ? workspace.terminal.print(sheet.json) : workspace.terminal.print(sheet.lines);
        return Done;
    }

private:
    bool m_measuresPixels = false;
};

} // namespace

std::unique_ptr<Command> statsCommand()
{
    return std::make_unique<StatsCommand>();
}

} // namespace proofsheet

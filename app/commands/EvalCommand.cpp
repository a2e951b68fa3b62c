#include "app/commands/Command.h"
#include "model/evaluation/Confusion.h"
#include "model/evaluation/Evaluation.h"

namespace proofsheet {
namespace {

QString classOrNothing(qint32 category, const Dataset& dataset)
{
    return category == Matches::background ? QString() : dataset.categories[category].name;
}

Json evaluationJson(const Evaluation& evaluation, const Confusion& confusion, const Workspace& workspace)
{
    const Dataset& dataset = workspace.dataset();
    Json json{{"stats", Json::array()},
              {"iou", jsonOf(iouKindNames()[int(evaluation.kind)])},
              {"images", evaluation.images},
              {"scope", jsonOf(evaluation.scope)},
              {"classes", Json::object()},
              {"confusion", Json::array()},
              {"notes", jsonOf(workspace.snapshot.predictions->notes + evaluation.notes)}};
    for (const Evaluation::Figure& figure : evaluation.figures)
        json["stats"].push_back(figure.value);
    for (size_t category = 0; category < evaluation.classes.size(); ++category) {
        if (const Evaluation::ClassResult& result = evaluation.classes[category]; result.truths > 0)
            json["classes"][dataset.categories[category].name.toStdString()] = {
                {"ap", result.averagePrecision},
                {"ap50", result.averagePrecision50},
                {"ap75", result.averagePrecision75},
                {"objects", result.truths},
                {"precision_at_iou50", result.curves.front()}};
    }
    const auto named = [&](qint32 category) {
        return category == Matches::background ? Json() : jsonOf(classOrNothing(category, dataset));
    };
    for (const auto& [pair, count] : confusion.counts)
        json["confusion"].push_back(
            {{"truth", named(pair.first)}, {"predicted", named(pair.second)}, {"count", count}});
    return json;
}

QStringList evaluationLines(const Evaluation& evaluation, const Confusion& confusion,
                            const Workspace& workspace)
{
    const Dataset& dataset = workspace.dataset();
    const auto figure = [](double value) { return QString::number(value, 'f', 3); };
    QStringList lines{evaluation.scope, QString()};
    for (const Evaluation::Figure& summary : evaluation.figures)
        lines.append(phrase(" %1 = %2", summary.description, figure(summary.value)));

    QList<QStringList> rows{{QString(), u"AP"_s, u"AP50"_s, u"AP75"_s, u"objects"_s}};
    for (size_t category = 0; category < evaluation.classes.size(); ++category) {
        if (const Evaluation::ClassResult& result = evaluation.classes[category]; result.truths > 0)
            rows.append({dataset.categories[category].name, figure(result.averagePrecision),
                         figure(result.averagePrecision50), figure(result.averagePrecision75),
                         toText(result.truths)});
    }
    lines += QStringList{QString()} + alignedRows(rows);

    lines += {QString(), confusion.summary(workspace.snapshot.matches->thresholds)};
    std::multimap<qint64, QString, std::greater<>> mixUps;
    for (const auto& [pair, count] : confusion.counts) {
        if (pair.first != pair.second && pair.first != Matches::background
            && pair.second != Matches::background)
            mixUps.emplace(count, phrase("%1 taken for %2", classOrNothing(pair.first, dataset),
                                         classOrNothing(pair.second, dataset)));
    }
    rows.clear();
    for (const auto& [count, what] : mixUps)
        rows.append({what, toText(count)});
    return lines + alignedRows(rows.mid(0, 10)) + evaluation.notes;
}

class EvalCommand final : public Command {
public:
    EvalCommand()
        : Command(
            {"eval", "Score predictions as COCO does",
             "proofsheet eval ~/data/coco --predictions results.json\n"
             "proofsheet eval ~/data/coco --predictions results.json --where 'any(class = dog)' --json"})
    {}

    void addOptions(CLI::App& app) override
    {
        addChoice(
            app, "--iou", iouKindNames(), [this](int place) { m_kind = IouKind(place); },
            "What to compare (boxes, if the predictions have them)");
    }

    Result<> prepare(const Request& request, Workspace&) override
    {
        return request.predictions.isEmpty() ? fail(u"eval needs --predictions FILE"_s) : Result<>();
    }

    Result<ExitStatus> run(Workspace& workspace) override
    {
        const Snapshot& snapshot = workspace.snapshot;
        const std::vector<Row>& samples = workspace.selection.samples;
        return evaluate(snapshot, samples, m_kind.value_or(naturalIouKind(*snapshot.predictions)),
                        workspace.progress())
            .map([&](const Evaluation& evaluation) {
                const Confusion confusion = Confusion::of(snapshot, samples);
                printsJson ? workspace.terminal.print(evaluationJson(evaluation, confusion, workspace))
                           : workspace.terminal.print(evaluationLines(evaluation, confusion, workspace));
                return Done;
            });
    }

private:
    std::optional<IouKind> m_kind;
};

} // namespace

std::unique_ptr<Command> evalCommand()
{
    return std::make_unique<EvalCommand>();
}

} // namespace proofsheet

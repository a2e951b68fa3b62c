#include "app/commands/Workspace.h"

#include "loaders/export/Output.h"
#include "loaders/predictions/LoadPredictions.h"
#include "model/base/TextError.h"
#include "model/checks/Findings.h"
#include "model/files/UserFiles.h"
#include "model/query/Terms.h"

namespace proofsheet {

Result<> Workspace::load(const Request& request, bool needsOneReading)
{
    return request.parsedTransform()
        .map([&](const Transform& transform) {
            supplier.transform = transform;
            for (const QString& warning : transform.pipeline.warnings())
                terminal.tell(warning);
        })
        .and_then([&] { return open(request, needsOneReading); })
        .and_then([&] { return addPredictions(request); })
        .and_then([&] { return choose(request); });
}

Result<> Workspace::open(const Request& request, bool needsOneReading)
{
    Result<Opened> found = openDataset(request.open, progress());
    if (!found)
        return fail(found.error());
    opened = std::move(*found);
    snapshot.dataset = opened.dataset;

    if (opened.hasUnsettledRivals()) {
        QStringList lines;
        for (const QString& reading : std::as_const(opened.readings))
            lines.append(phrase("  --reading %1   %2", lines.size() + 1, reading));
        const QString rivals = phrase("it can be read in %1 ways", lines.size());
        if (needsOneReading)
            return fail(phrase("%1; name one, or its file:\n%2", rivals, lines.join(u'\n')),
                        opened.options.path);
        terminal.tell(
            phrase("%1: %2; taking the first:\n%3", opened.options.path, rivals, lines.join(u'\n')));
    }
    if (const std::vector<Finding>& findings = dataset().findings; !findings.empty())
        terminal.tell(phrase("%1: %2 (%3 while reading; proofsheet check lists them)",
                             placeOf(findings.front(), snapshot), findings.front().message,
                             counted(std::ssize(findings), "finding")));
    const QStringList& splits = dataset().splits;
    for (const QString& split : request.splits) {
        if (dataset().findSplit(split) < 0)
            return fail(phrase("there is no split \"%1\"; the dataset has %2", split,
                               splits.isEmpty() ? u"none"_s : listed(splits, 12)));
    }
    return {};
}

Result<> Workspace::addPredictions(const Request& request)
{
    if (request.predictions.isEmpty())
        return {};
    const PredictionOptions options{request.predictions,
                                    request.splits.size() == 1 ? request.splits[0] : QString()};
    return supply(dataset().isFractional ? Need::Sizes : Needs())
        .and_then([&] { return loadPredictions(snapshot.dataset, options, progress()); })
        .map([&](Predictions predictions) {
            for (const QString& note : std::as_const(predictions.notes))
                terminal.tell(note);
            snapshot.predictions = shared(std::move(predictions));
            snapshot.matches = shared(matchPredictions(snapshot, request.thresholds({})));
        });
}

Result<> Workspace::choose(const Request& request)
{
    const Fields fields(snapshot);
    if (const Result<Needs> valid = needsOf({request.filter.query}, fields); !valid)
        return fail(pointedAt(valid.error(), "--where", request.filter.query));
    const Result<Needs> needs = needsOf(request.filter, fields);
    if (!needs)
        return fail(phrase("--sort: %1", needs.error().message));

    if (needs->testFlag(Need::LabelCost) && !supplier.transform.isActive())
        return fail(u"fate is about a pipeline; give one with --transform"_s);

    const Filter filter = request.wholeFilter();
    query = filter.query;
    if (*needs && !request.splits.isEmpty())
        supplier.samples = select(Request{.splits = request.splits}.wholeFilter(), fields).value().samples;
    return supply(namesPixelCheck(query) ? *needs | Need::Measures : *needs)
        .and_then([&] { return select(filter, Fields(snapshot)); })
        .map([&](Selection chosen) {
            selection = std::move(chosen);
            supplier.samples = selection.samples;
        });
}

Result<> Workspace::supply(Needs needs)
{
    Result<> supplied = needs ? supplier.supply(snapshot, needs, progress()) : Result<>();
    for (const QString& warning : std::exchange(supplier.warnings, {}))
        terminal.tell(warning);
    return supplied;
}

Result<> Workspace::save(const QString& path, QByteArrayView content) const
{
    return confirmOutsideDataset(path, dataset()).and_then([&] { return writeAtomically(path, content); });
}

} // namespace proofsheet

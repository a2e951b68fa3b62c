#include "loaders/export/Export.h"

#include "loaders/Format.h"
#include "loaders/common/Manifest.h"
#include "loaders/export/ExportJob.h"
#include "loaders/export/ImageWriter.h"
#include "model/base/TextError.h"
#include "model/query/Supplier.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLocale>

namespace proofsheet {
namespace {

Result<> checkOptions(const ExportOptions& options, const Dataset& dataset)
{
    if (const QStringList possible = exportFormats(dataset); !possible.contains(options.format))
        return fail(phrase("this dataset cannot be written as \"%1\"; choose from %2", options.format,
                           possible.join(u", ")));
    for (const QString& id : options.repairs) {
        if (!repairableChecks().contains(id))
            return fail(
                phrase("\"%1\" cannot be repaired; these can: %2", id, repairableChecks().join(u", ")));
    }
    const QStringList classes = dataset.categoryNames();
    for (const QString& name : options.droppedClasses + options.renamedClasses.keys()) {
        if (!classes.contains(name))
            return fail(phrase("there is no class \"%1\".%2", name, suggestion(name, classes)));
    }
    if (!options.labelField.isEmpty() && !findAttribute(dataset.samples.attributes, options.labelField))
        return fail(phrase("the samples have no attribute \"%1\"", options.labelField));
    if (options.transform.isActive() && options.images == ExportOptions::Images::Link)
        return fail(u"transformed images are new files, so they cannot be linked"_s);
    if (const std::optional<Pipeline::Problem> problem = options.transform.pipeline.problem())
        return fail(problem->message);
    return {};
}

/// Brings in what the export needs and the caller may not have: which images are there, the
/// sizes behind fractional boxes, and for a new split the groups of duplicates.
Result<> complete(Snapshot& snapshot, const Selection& selection, const ExportOptions& options,
                  Progress& progress)
{
    Needs needs = Need::Presence;
    needs.setFlag(Need::Sizes, options.format != snapshot.dataset->format || !options.repairs.isEmpty()
                                   || options.transform.isActive());
    needs.setFlag(Need::Measures, !options.newSplit.empty());
    needs.setFlag(Need::Tags, options.dropsRejected);
    // What the window learned a while ago may no longer hold.
    snapshot.presence.reset();
    snapshot.measures.reset();
    return Supplier{.samples = selection.samples}.supply(snapshot, needs, progress);
}

QByteArray manifestOf(const ExportJob& job, const ExportReport& report)
{
    const ExportOptions& options = job.options;
    const auto object = [](const auto& entries) {
        QJsonObject json;
        for (const auto& [key, value] : entries)
            json[key] = value;
        return json;
    };
    QJsonObject newSplit;
    for (const auto& [split, share] : options.newSplit)
        newSplit[split] = share;
    const QJsonObject chosen{
        {u"images"_s, toText(std::array{"copy", "link", "none"}[size_t(options.images)])},
        {u"matching_objects"_s, options.onlyMatchingObjects},
        {u"drop_rejected"_s, options.dropsRejected},
        {u"transform"_s, options.transform.pipeline.text()},
        {u"seed"_s, QString::number(options.transform.seed)},
        {u"fix"_s, QJsonArray::fromStringList(options.repairs)},
        {u"renamed_classes"_s, object(options.renamedClasses.toStdMap())},
        {u"dropped_classes"_s, QJsonArray::fromStringList(options.droppedClasses)},
        {u"new_split"_s, newSplit},
    };
    QJsonObject manifest = job.manifest;
    manifest["version"_L1] = QCoreApplication::applicationVersion();
    manifest["source"_L1] =
        QJsonObject{{u"path"_s, job.dataset.openedPath}, {u"format"_s, job.dataset.format}};
    manifest["format"_L1] = options.format;
    manifest["query"_L1] = options.query;
    manifest["command"_L1] = options.command;
    manifest["options"_L1] = chosen;
    manifest["has_splits"_L1] = !job.subset.splits.isEmpty();
    manifest["samples"_L1] = report.samples;
    manifest["objects"_L1] = report.objects;
    manifest["losses"_L1] = object(report.losses);
    return QJsonDocument(manifest).toJson();
}

QStringList countLines(const char* heading, const ExportReport::Counts& counts)
{
    QStringList lines;
    for (const auto& [what, count] : counts)
        lines.append(phrase("  %1: %2", what, count));
    return lines.isEmpty() ? lines : QStringList{toText(heading)} + lines;
}

} // namespace

QStringList ExportReport::lines() const
{
    QStringList parts;
    for (const auto& [split, count] : splits)
        parts.append(phrase("%1 %2", split, count));
    QStringList text{phrase("%1 and %2 as %3%4", counted(samples, "sample"), counted(objects, "object"),
                            format, parts.isEmpty() ? QString() : phrase(" (%1)", parts.join(u", "))),
                     phrase("%1, %2%3", counted(files, "file"), isSizeEstimated ? "about " : "",
                            QLocale::c().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat))};
    if (matchingObjects != objectsInSamples)
        text.append(phrase("The query matches %1 of the %2 in these images.", matchingObjects,
                           counted(objectsInSamples, "object")));
    if (missingImages > 0)
        text.append(phrase("Warning: the source lacks the images of %1 of these samples. Their annotations "
                           "are written without them.",
                           missingImages));
    if (losses.empty() && changes.empty() && missingImages == 0)
        text.append(u"The target holds all that was selected."_s);
    return text + countLines("Left out, since the target cannot hold them:", losses)
           + countLines("Repaired:", repairs) + countLines("Changed:", changes) + notes;
}

QStringList exportFormats(const Dataset& dataset)
{
    QStringList names;
    for (const Format* format : formats()) {
        const QString name = toText(format->name);
        if (format->write && (name == dataset.format || !format->writesOnlyItself))
            names.insert(name == dataset.format ? 0 : names.size(), name);
    }
    return names;
}

Result<ExportReport> exportSelection(Snapshot snapshot, const Selection& selection, ExportOptions options,
                                     ExportMode mode, Progress& progress)
{
    options.format =
        options.format.isEmpty() ? exportFormats(*snapshot.dataset).first() : options.format.toLower();
    const size_t steps = options.transform.pipeline.steps.size();
    options.transform.pipeline = options.transform.pipeline.imageSteps();
    if (selection.samples.empty())
        return fail(u"nothing is selected, so there is nothing to export"_s);

    Output output;
    const Result<> ready = checkOptions(options, *snapshot.dataset)
                               .and_then([&] { return output.open(options.target, *snapshot.dataset, mode); })
                               .and_then([&] { return snapshot.dataset->confirmUnchanged(); })
                               .and_then([&] { return complete(snapshot, selection, options, progress); });
    if (!ready)
        return fail(ready.error());

    ExportJob job(snapshot, options, output, progress);
    if (options.transform.pipeline.steps.size() < steps)
        job.note(u"The pipeline stops before to_tensor, since image files hold no tensors."_s);
    const Result<> written =
        job.chooseSubset(selection)
            .and_then([&] { return findFormat(options.format)->write(job); })
            .and_then([&] { return writeImages(job); })
            .and_then([&] { return snapshot.dataset->confirmUnchanged(); })
            .and_then([&] { return output.write(manifestName(), manifestOf(job, job.report())); })
            .and_then([&] { return progress.cancelled() ? cancellation() : output.commit(); });
    return written.map([&] { return job.report(); });
}

} // namespace proofsheet

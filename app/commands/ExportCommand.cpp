#include "app/commands/Command.h"
#include "app/request/ExportLine.h"
#include "loaders/Format.h"
#include "loaders/export/Export.h"

namespace proofsheet {
namespace {

Json reportJson(const ExportReport& report, bool isDryRun)
{
    const auto counts = [](const auto& entries) {
        Json json = Json::object();
        for (const auto& [what, count] : entries)
            json[what.toStdString()] = count;
        return json;
    };
    return {{"format", jsonOf(report.format)},
            {"dry_run", isDryRun},
            {"samples", report.samples},
            {"objects", report.objects},
            {"objects_in_samples", report.objectsInSamples},
            {"matching_objects", report.matchingObjects},
            {"splits", counts(report.splits)},
            {"files", report.files},
            {"bytes", report.bytes},
            {"missing_images", report.missingImages},
            {"losses", counts(report.losses)},
            {"repairs", counts(report.repairs)},
            {"changes", counts(report.changes)},
            {"notes", jsonOf(report.notes)}};
}

class ExportCommand final : public Command {
public:
    ExportCommand()
        : Command({"export", "Write the selection as a new dataset",
                   "proofsheet export ~/data/coco dogs --where 'class = dog' --matching-objects\n"
                   "proofsheet export ~/data/coco yolo --to yolo --where 'tag != reject' --fix "
                   "box-outside,box-empty\n"
                   "proofsheet export ~/data/coco small --transform 'resize(256)' --resplit "
                   "train=0.8,val=0.2 --dry-run"})
    {}

    void addOptions(CLI::App& app) override
    {
        QStringList writable;
        for (const Format* format : formats()) {
            if (format->write)
                writable.append(toText(format->name));
        }
        addText(app, "OUT", m_options.target, "", u"A new or empty folder"_s)->required();
        addChoice(
            app, "--to", writable, [this, writable](int place) { m_options.format = writable[place]; },
            "The format to write (the dataset's own)");
        addChoice(app, "--images", imageModeNames(), m_options.images, "What to do with the images (copy)");
        app.add_flag("--matching-objects", m_options.onlyMatchingObjects,
                     "Only the objects that match the query");
        app.add_flag("--drop-rejected", m_options.dropsRejected,
                     "Leave out the samples and objects tagged reject");
        addTexts(app, "--fix", m_options.repairs, "ID,...",
                 phrase("Repair any of %1", repairableChecks().join(u", ")), true);
        addTexts(app, "--rename-class", m_renamings, "OLD=NEW",
                 u"Rename a class; one name for several merges them"_s);
        addTexts(app, "--drop-class", m_options.droppedClasses, "NAME", u"Leave a class out"_s);
        addText(app, "--resplit", m_newSplit, "NAME=SHARE,...", u"Draw new splits, stratified by class"_s);
        addChoice(app, "--yolo-task", yoloTaskNames(), m_options.yoloTask, "What YOLO rows hold");
        addChoice(app, "--label-as", labelColumnNames(), m_options.labelColumns,
                  "How a CSV table gives labels (name)");
        addText(app, "--label-from", m_options.labelField, "ATTRIBUTE",
                u"The attribute to use as each sample's label"_s);
        app.add_flag("--crops", m_options.crops,
                     "For image folders: object crops, even if the samples have labels");
        app.add_flag("--dry-run", m_isDryRun, "Report what would be written, and write nothing");
    }

    bool needsOneReading() const override { return true; }

    Result<> prepare(const Request& request, Workspace&) override
    {
        m_request = request;
        Result<> valid = m_options.setNewSplit(m_newSplit);
        for (const QString& renaming : std::as_const(m_renamings))
            valid = valid.and_then([&] { return m_options.addRenaming(renaming); });
        return valid;
    }

    Result<ExitStatus> run(Workspace& workspace) override
    {
        m_options.transform = workspace.supplier.transform;
        m_options.query = workspace.query;
        m_options.command = exportLine(m_request, m_options);
        return exportSelection(workspace.snapshot, workspace.selection, m_options,
                               m_isDryRun ? ExportMode::DryRun : ExportMode::Write, workspace.progress())
            .map([&](const ExportReport& report) {
                const QString heading =
                    phrase(m_isDryRun ? "Would write to %1:" : "Wrote to %1:", m_options.target);
                printsJson ? workspace.terminal.print(reportJson(report, m_isDryRun))
                           : workspace.terminal.print(QStringList{heading} + report.lines());
                return Done;
            });
    }

private:
    Request m_request;
    ExportOptions m_options;
    QStringList m_renamings;
    QString m_newSplit;
    bool m_isDryRun = false;
};

} // namespace

std::unique_ptr<Command> exportCommand()
{
    return std::make_unique<ExportCommand>();
}

} // namespace proofsheet

#include "app/commands/Command.h"
#include "loaders/Format.h"
#include "loaders/export/Output.h"
#include "model/checks/Findings.h"
#include "views/findings/FindingsReport.h"

namespace proofsheet {
namespace {

void writeFindingsJson(Terminal& terminal, const Findings& findings, const Snapshot& snapshot)
{
    const SampleTable& samples = snapshot.dataset->samples;
    // One at a time, since there can be millions.
    const char* separator = "";
    terminal.write("{\"findings\":[\n");
    for (const Findings::GroupPtr& group : findings.groups()) {
        for (const Finding& finding : group->findings) {
            Json json{{"check", group->check->id},
                      {"severity", jsonOf(severityName(group->check->severity))},
                      {"message", jsonOf(finding.message)},
                      {"sample", finding.sample == noRow ? Json() : Json(samples.name[finding.sample])},
                      {"file", jsonOf(fileOf(finding, snapshot))}};
            for (const Row sample : finding.sample == noRow ? std::span<const Row>() : finding.moreSamples)
                json["samples"].push_back(samples.name[sample]);
            terminal.write(std::exchange(separator, ","));
            terminal.print(json);
        }
    }
    terminal.write("]}\n");
}

QStringList summaryLines(const Findings& findings, const Snapshot& snapshot)
{
    constexpr size_t examples = 3;
    QStringList lines;
    for (const Findings::GroupPtr& group : findings.groups()) {
        const Check& check = *group->check;
        lines += {phrase("%1: %2 [%3] × %4", severityName(check.severity), check.title, check.id,
                         group->findings.size()),
                  phrase("  %1", check.consequence)};
        for (const Finding& finding :
             std::span(group->findings).first(std::min(examples, group->findings.size())))
            lines.append(phrase("    %1: %2", placeOf(finding, snapshot), finding.message));
        if (group->findings.size() > examples)
            lines.append(phrase("    and %1 more", group->findings.size() - examples));
        lines.append(QString());
    }
    return lines << findings.summary();
}

class CheckCommand final : public Command {
public:
    CheckCommand()
        : Command({"check", "Find what is wrong with the annotations and images",
                   "proofsheet check ~/data/coco\n"
                   "proofsheet check ~/data/coco --pixels --report report.html --fail-on never\n"
                   "proofsheet check ~/data/coco --threshold box-tiny=4 --mute class-rare,id-zero"})
    {}

    void addOptions(CLI::App& app) override
    {
        app.add_flag("--pixels", m_scansPixels, "Also decode every image");
        app.add_flag("--verify", m_verifies, "Compare CelebA's files with their published SHA-256 sums");
        addChoice(app, "--fail-on", {u"info"_s, u"warning"_s, u"error"_s, u"never"_s}, m_failsOn,
                  "Exit with 1 at a finding this severe (error)");
        addText(app, "--report", m_report, "FILE.html", u"Write a page with pictures of the worst cases"_s);
        addTexts(app, "--threshold", m_thresholds, "ID=VALUE", u"Set a check's threshold"_s, true);
        addTexts(app, "--mute", m_muted, "ID,...", u"Leave these checks out"_s, true);
    }

    bool draws() const override { return !m_report.isEmpty(); }

    Result<> prepare(const Request&, Workspace& workspace) override
    {
        CheckSettings& settings = workspace.supplier.checks;
        Result<> valid;
        for (const QString& assignment : std::as_const(m_thresholds))
            valid = valid.and_then([&] { return settings.setThreshold(assignment); });
        for (const QString& id : std::as_const(m_muted))
            valid = valid.and_then([&] { return knownCheck(id); }).map([&](const QString& known) {
                settings.muted.append(known);
            });
        return valid;
    }

    Result<ExitStatus> run(Workspace& workspace) override
    {
        const Result<> ready =
            (draws() ? confirmOutsideDataset(m_report, workspace.dataset()) : Result<>()).and_then([&] {
                return workspace.supply(m_scansPixels ? Need::Findings | Need::Measures : Need::Findings);
            });
        if (!ready)
            return fail(ready.error());
        const Snapshot& snapshot = workspace.snapshot;
        std::vector<quint8> marks(workspace.dataset().samples.size());
        for (const Row sample : workspace.selection.samples)
            marks[sample] = 1;
        Findings findings = workspace.selection.samples.size() == marks.size()
                                ? *snapshot.findings
                                : snapshot.findings->narrowed(marks);
        if (const Result<> verified = m_verifies ? verify(workspace, findings) : Result<>(); !verified)
            return fail(verified.error());

        if (printsJson)
            writeFindingsJson(workspace.terminal, findings, snapshot);
        else
            workspace.terminal.print(summaryLines(findings, snapshot));
        const bool fails = std::ranges::any_of(findings.groups(), [this](const Findings::GroupPtr& group) {
            return group->check->severity >= m_failsOn;
        });
        return (draws() ? workspace.save(m_report, findingsReport(findings, snapshot)) : Result<>())
            .map([fails] { return fails ? FoundFaults : Done; });
    }

private:
    static Result<> verify(Workspace& workspace, Findings& findings)
    {
        const Format& format = *findFormat(workspace.dataset().format);
        if (!format.verify)
            return fail(phrase("%1 datasets have no published checksums to verify", format.title));
        return format.verify(workspace.dataset(), workspace.progress()).map([&](Verification verification) {
            if (!verification.soundFiles.isEmpty())
                workspace.terminal.tell(phrase("As published: %1", verification.soundFiles.join(u", ")));
            findings.set(*findCheck("checksum-mismatch"), std::move(verification.findings));
        });
    }

    bool m_scansPixels = false;
    bool m_verifies = false;
    /// One past Error stands for never.
    Severity m_failsOn = Severity::Error;
    QString m_report;
    QStringList m_thresholds;
    QStringList m_muted;
};

} // namespace

std::unique_ptr<Command> checkCommand()
{
    return std::make_unique<CheckCommand>();
}

} // namespace proofsheet

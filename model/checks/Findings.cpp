#include "model/checks/Findings.h"

#include "model/base/Parallel.h"
#include "model/checks/BoxConvention.h"
#include "model/files/Path.h"
#include "model/images/ImageFinder.h"

#include <deque>

namespace proofsheet {

const MarkedRows& Findings::rowsOf(const QString& check) const
{
    static const MarkedRows none;
    const auto found = std::ranges::find(m_groups, check.toStdString(),
                                         [](const GroupPtr& group) { return group->check->id; });
    return found == m_groups.end() ? none : (*found)->rows;
}

std::vector<const Finding*> Findings::ofSample(Row sample) const
{
    std::vector<const Finding*> found;
    for (const GroupPtr& group : m_groups) {
        if (!std::ranges::binary_search(group->rows.samples, sample))
            continue;
        for (const Finding& finding : group->findings) {
            if (finding.sample == sample || std::ranges::count(finding.moreSamples, sample) > 0)
                found.push_back(&finding);
        }
    }
    return found;
}

qint64 Findings::count(Severity severity) const
{
    qint64 total = 0;
    for (const GroupPtr& group : m_groups)
        total += group->check->severity == severity ? qint64(group->findings.size()) : 0;
    return total;
}

void Findings::set(const Check& check, std::vector<Finding> findings)
{
    std::erase_if(m_groups, [&](const GroupPtr& group) { return group->check == &check; });
    if (findings.empty())
        return;
    const auto rank = [](const Finding& finding) {
        return std::tuple(-finding.weight, finding.sample, finding.object);
    };
    if (!std::ranges::is_sorted(findings, {}, rank))
        std::ranges::stable_sort(findings, {}, rank);
    MarkedRows rows;
    for (const Finding& finding : findings) {
        rows.samples.push_back(finding.sample);
        rows.objects.push_back(finding.object);
        std::ranges::copy(finding.moreSamples, std::back_inserter(rows.samples));
        std::ranges::copy(finding.moreObjects, std::back_inserter(rows.objects));
    }
    std::erase(rows.samples, noRow);
    std::erase(rows.objects, noRow);
    rows.tidy();
    m_groups.insert(std::ranges::upper_bound(m_groups, &check, {}, &Group::check),
                    std::make_shared<const Group>(Group{&check, std::move(findings), std::move(rows)}));
}

Findings Findings::narrowed(std::span<const quint8> samples) const
{
    if (std::ranges::count(samples, 0) == 0)
        return *this;
    const auto isMarked = [&](Row sample) { return sample != noRow && samples[sample] != 0; };
    Findings result;
    for (const GroupPtr& group : m_groups) {
        std::vector<Finding> kept;
        std::ranges::copy_if(group->findings, std::back_inserter(kept), [&](const Finding& finding) {
            const bool hasNoPlace = finding.sample == noRow && finding.moreSamples.empty();
            return hasNoPlace || isMarked(finding.sample)
                   || std::ranges::any_of(finding.moreSamples, isMarked);
        });
        result.set(*group->check, std::move(kept));
    }
    return result;
}

QString Findings::summary() const
{
    return phrase("%1, %2 and %3", counted(count(Severity::Error), "error"),
                  counted(count(Severity::Warning), "warning"), counted(count(Severity::Info), "note"));
}

QString placeOf(const Finding& finding, const Snapshot& snapshot)
{
    return finding.sample == noRow ? fileOf(finding, snapshot)
                                   : snapshot.dataset->samples.name.text(finding.sample);
}

QString fileOf(const Finding& finding, const Snapshot& snapshot)
{
    const Dataset& dataset = *snapshot.dataset;
    QString file = finding.file;
    if (file.isEmpty() && finding.sample != noRow) {
        const bool isAboutImage =
            findCheck(finding.check)->stage == Check::Pixels || finding.check == "image-missing";
        const Row place = finding.object < snapshot.truthCount() ? dataset.objects.file[finding.object]
                                                                 : dataset.samples.file[finding.sample];
        file = isAboutImage || place >= dataset.files.size()
                   ? dataset.images->expectedPath(dataset.samples, finding.sample)
                   : dataset.files[place].path;
    }
    return path::relative(file.isEmpty() && !dataset.files.empty() ? dataset.files.front().path : file,
                          dataset.root);
}

namespace {

class Runner {
public:
    Runner(const Snapshot& snapshot, Check::Stage stage, const CheckSettings& settings)
        : m_snapshot(snapshot), m_stage(stage), m_misread(misreadFolders(*snapshot.dataset))
    {
        for (const Check& check : checks()) {
            const QString id = toText(check.id);
            m_runs.emplace_back(snapshot, check.id, settings.threshold(id), m_misread);
            m_muted.push_back(settings.muted.contains(id));
        }
    }

    Result<Findings> run(Progress& progress)
    {
        // Readers also report what a later stage would find, such as a declared size of 0.
        for (const Finding& finding : m_snapshot.dataset->findings)
            runOf(finding.check).report(finding);
        Result<> done = parallelSteps(checks().size(), progress, u"Checking"_s, [&](size_t i) {
            if (checks()[i].run && checks()[i].stage == m_stage && !m_muted[i])
                checks()[i].run(m_runs[i]);
            return Result<>();
        });
        if (done && m_stage == Check::Annotations && m_snapshot.dataset->records)
            done = checkShapes(progress);
        return done.map([&] { return collect(); });
    }

private:
    CheckRun& runOf(std::string_view id) { return m_runs[findCheck(id) - checks().data()]; }

    Result<> checkShapes(Progress& progress)
    {
        std::vector<std::pair<decltype(Check::runOnShape), CheckRun*>> visitors;
        for (const Check& check : checks()) {
            if (check.runOnShape)
                visitors.emplace_back(check.runOnShape, &runOf(check.id));
        }
        const Dataset& dataset = *m_snapshot.dataset;
        return dataset.records->visitShapes(
            dataset, progress, [&](Row sample, Row object, const Shape& shape) {
                for (const ShapeFault& fault : shape.faults)
                    runOf(fault.check).report({.message = fault.message, .sample = sample, .object = object});
                if (object == noRow)
                    return;
                for (const auto& [visit, run] : visitors)
                    visit(*run, object, shape);
            });
    }

    Findings collect()
    {
        Findings findings = m_snapshot.findings ? *m_snapshot.findings : Findings();
        for (size_t i = 0; i < checks().size(); ++i) {
            const Check& check = checks()[i];
            if (m_muted[i])
                findings.set(check, {});
            else if (check.stage == m_stage || (check.stage == Check::Pixels && !m_snapshot.measures))
                findings.set(check, m_runs[i].takeFindings());
        }
        return findings;
    }

    const Snapshot& m_snapshot;
    Check::Stage m_stage;
    std::vector<bool> m_misread;
    std::deque<CheckRun> m_runs;
    std::vector<bool> m_muted;
};

} // namespace

std::vector<Finding> runCheck(const Snapshot& snapshot, const Check& check)
{
    const std::vector<bool> misread = misreadFolders(*snapshot.dataset);
    CheckRun run(snapshot, check.id, check.threshold.value, misread);
    for (const Finding& finding : snapshot.dataset->findings) {
        if (finding.check == check.id)
            run.report(finding);
    }
    check.run(run);
    return run.takeFindings();
}

Result<Findings> runChecks(const Snapshot& snapshot, Check::Stage stage, const CheckSettings& settings,
                           Progress& progress)
{
    return Runner(snapshot, stage, settings).run(progress);
}

} // namespace proofsheet

#include "model/items/Checker.h"

#include "model/query/Supplier.h"

namespace proofsheet {
namespace {

auto supplying(Snapshot snapshot, Needs needs, const CheckSettings& settings)
{
    return [snapshot = std::move(snapshot), needs, settings](Progress& progress) mutable {
        Supplier supplier{.checks = settings};
        return supplier.supply(snapshot, needs, progress).map([&] {
            return std::pair(snapshot, supplier.warnings);
        });
    };
}

using Supplied = Result<std::pair<Snapshot, QStringList>>;

} // namespace

Checker::Checker(Browser& browser, JobBoard& board) : m_browser(browser), m_checks(&board), m_scan(&board)
{
    connect(&browser, &Browser::datasetChanged, this, [this] {
        for (Job* job : {&m_checks, &m_scan, &m_laterStages})
            job->cancel();
        m_annotationFindings.reset();
        m_checkedPredictions.reset();
        checkAnnotations();
    });
    connect(&browser, &Browser::snapshotChanged, this, [this] {
        if (std::exchange(m_checkedPredictions, m_browser.snapshot().predictions)
            == m_browser.snapshot().predictions)
            return;
        // Findings about the earlier predictions would point at rows that are gone.
        m_browser.update([this](Snapshot& snapshot) { snapshot.findings = m_annotationFindings; });
        checkLaterStages();
    });
    for (const Job* job : {&m_checks, &m_scan})
        connect(job, &Job::busyChanged, this, &Checker::stateChanged);
}

void Checker::setSettings(const CheckSettings& settings)
{
    const QString distance = u"image-near-duplicate"_s;
    const bool regroups = settings.threshold(distance) != m_settings.threshold(distance);
    m_settings = settings;
    emit settingsChanged();
    checkAnnotations();
    if (regroups && m_browser.snapshot().measures)
        scanPixels();
}

void Checker::checkAnnotations()
{
    if (!m_browser.isOpen())
        return;
    const Snapshot& current = m_browser.snapshot();
    m_checks.start(supplying({current.dataset, current.presence}, Need::Presence | Need::Sizes, m_settings),
                   [this](const Supplied& supplied) {
                       if (!supplied)
                           return emit failed(supplied.error());
                       m_browser.update([&](Snapshot& snapshot) {
                           snapshot.dataset = supplied->first.dataset;
                           snapshot.presence = supplied->first.presence;
                       });
                       findAll();
                   });
}

void Checker::findAll()
{
    const Snapshot& current = m_browser.snapshot();
    m_checks.start(supplying({current.dataset, current.presence}, Need::Findings, m_settings),
                   [this](const Supplied& supplied) {
                       if (!supplied)
                           return emit failed(supplied.error());
                       m_annotationFindings = supplied->first.findings;
                       checkLaterStages();
                   });
}

void Checker::scanPixels()
{
    if (!m_browser.isOpen())
        return;
    m_scan.start(supplying({m_browser.snapshot().dataset}, Need::Measures, m_settings),
                 [this](const Supplied& supplied) {
                     if (!supplied)
                         return emit failed(supplied.error());
                     for (const QString& warning : supplied->second)
                         emit failed({warning});
                     m_browser.update(
                         [&](Snapshot& snapshot) { snapshot.measures = supplied->first.measures; });
                     checkLaterStages();
                 });
}

void Checker::checkLaterStages()
{
    if (!m_annotationFindings)
        return;

    Snapshot start = m_browser.snapshot();
    start.findings = m_annotationFindings;
    m_laterStages.start(
        [start, settings = m_settings](Progress& progress) mutable {
            return Supplier{.checks = settings}.checkLaterStages(start, progress).map([&] {
                return start.findings;
            });
        },
        [this](const Result<std::shared_ptr<const Findings>>& findings) {
            if (findings)
                m_browser.update([&](Snapshot& snapshot) { snapshot.findings = *findings; });
        });
}

} // namespace proofsheet

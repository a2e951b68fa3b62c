#include "app/window/Opener.h"

#include "model/images/ImageSizes.h"
#include "views/pages/Pages.h"

#include <QFileInfo>

namespace proofsheet {

struct Opener::Outcome {
    Visit visit;
    Opened opened;
    Browser::Shown shown;
};

Opener::Opener(Session& session, Pages& pages)
    : m_session(session), m_pages(pages), m_job(&session.jobs), m_predictionJob(&session.jobs)
{}

Request Opener::currentRequest() const
{
    Request request{.open = m_opened.options, .filter = m_session.browser.shown().filter};
    if (const std::shared_ptr<const Predictions>& predictions = m_session.browser.snapshot().predictions) {
        request.predictions = predictions->path;
        request.leastScore = m_session.comparer.thresholds().score;
        request.matchOverlap = m_session.comparer.thresholds().iou;
    }
    return request;
}

Visit Opener::currentVisit() const
{
    return {currentRequest(), m_pages.view(), std::max(0, m_pages.currentItem())};
}

void Opener::rememberVisit() const
{
    if (m_session.browser.isOpen())
        Settings().setLastVisit(currentVisit());
}

void Opener::open(const Request& request)
{
    const Result<Transform> transform = request.parsedTransform();
    if (!transform)
        return emit failed(transform.error());
    if (transform->isActive()) {
        m_session.previewer.setPipeline(transform->pipeline);
        m_session.previewer.setSeed(transform->seed);
    }
    m_session.comparer.setThresholds(request.thresholds(m_session.comparer.thresholds()));
    rememberVisit();

    Visit plain{request};
    plain.request.filter = request.wholeFilter();
    const bool namesOnlyPath = request.open == OpenOptions{request.open.path}
                               && plain.request.filter == Filter() && request.predictions.isEmpty();
    const std::optional<Visit> last =
        namesOnlyPath ? Settings().lastVisit(datasetPath(request.open.path)) : std::nullopt;
    // What was remembered may no longer fit, as when an image folder has moved.
    start(last.value_or(plain), last ? std::optional(plain) : std::nullopt, m_opened);
}

void Opener::take(const QString& path)
{
    if (!m_session.browser.isOpen())
        return open({{path}});
    m_job.start(
        [source = m_session.browser.dataset().source, path](Progress&) {
            return looksLikePredictions(source, path);
        },
        [this, path](bool holdsPredictions) { holdsPredictions ? loadPredictions(path) : open({{path}}); });
}

void Opener::reload()
{
    reopenWith([](OpenOptions&) {});
}

void Opener::reopenWith(const std::function<void(OpenOptions&)>& change)
{
    if (!m_session.browser.isOpen())
        return;
    Visit visit = currentVisit();
    change(visit.request.open);
    start(visit, std::nullopt, {});
}

void Opener::close()
{
    rememberVisit();
    m_job.cancel();
    m_predictionJob.cancel();
    m_opened = {};
    m_session.browser.close();
}

void Opener::start(const Visit& visit, const std::optional<Visit>& fallback, const Opened& reusable)
{
    const auto attempt = [reusable](const Visit& wanted, Progress& progress) {
        return openDataset(wanted.request.open, progress, reusable).map([&](const Opened& opened) {
            const Snapshot snapshot{opened.dataset};
            return Outcome{wanted, opened,
                           Browser::compute(snapshot, wanted.request.filter, {})
                               .or_else([&](const Error&) { return Browser::compute(snapshot, {}, {}); })
                               .value()};
        });
    };
    m_predictionJob.cancel();
    m_job.start(
        [=](Progress& progress) {
            Result<Outcome> outcome = attempt(visit, progress);
            if (!outcome && fallback && !progress.cancelled())
                outcome = attempt(*fallback, progress);
            // Here, since saving the settings waits for the disk.
            if (outcome && !progress.cancelled())
                Settings().addRecentPath(outcome->opened.options.path);
            return outcome;
        },
        [this](const Result<Outcome>& outcome) { outcome ? show(*outcome) : emit failed(outcome.error()); });
    emit started();
}

void Opener::show(const Outcome& outcome)
{
    const Visit& visit = outcome.visit;
    const Dataset& dataset = *outcome.opened.dataset;
    m_opened = outcome.opened;
    m_session.browser.open(outcome.shown);
    // A query with a mistake in it goes to the query box, which says what is wrong.
    if (outcome.shown.filter.query.isEmpty())
        m_session.browser.setQuery(visit.request.filter.query);

    const auto view = Pages::View(std::clamp<int>(visit.view, Pages::Images, Pages::Statistics));
    m_pages.setView(!dataset.expectsImages && view < Pages::Table ? Pages::Table : view);
    if (visit.item > 0)
        m_pages.goTo(visit.item);
    if (!visit.request.predictions.isEmpty())
        loadPredictions(visit.request.predictions);
    else if (!m_opened.options.imageRoot.isEmpty())
        rememberVisit();
}

/// Predictions for val would otherwise seem absent behind a screen of train.
void Opener::showCoveredSample(const Predictions& predictions)
{
    const std::span<const Row> samples = m_session.samples.items();
    const auto covered =
        std::ranges::find_if(samples, [&](Row sample) { return predictions.covers[sample]; });
    const Row current = m_session.focus.sample();
    if (m_pages.view() == Pages::Images && covered != samples.end()
        && (current == noRow || !predictions.covers[current]))
        m_pages.goTo(int(covered - samples.begin()));
}

void Opener::loadPredictions(const QString& path)
{
    if (!m_session.browser.isOpen())
        return;
    const QStringList splits = query::Terms(m_session.browser.shown().filter.query).chosen(u"split"_s);
    const PredictionOptions options{QFileInfo(path).absoluteFilePath(),
                                    splits.size() == 1 ? splits.first() : QString()};
    m_predictionJob.start(
        [dataset = m_session.browser.snapshot().dataset, options](Progress& progress) {
            return withImageSizes(dataset, allRows(dataset->isFractional ? dataset->samples.size() : 0),
                                  progress)
                .and_then([&](const DatasetPtr& measured) {
                    return proofsheet::loadPredictions(measured, options, progress);
                })
                .map(shared<Predictions>);
        },
        [this, path](const Result<std::shared_ptr<const Predictions>>& predictions) {
            if (!predictions)
                return emit predictionsFailed(predictions.error(), path);
            m_session.comparer.setPredictions(*predictions);
            emit predictionsLoaded((*predictions)->notes);
            showCoveredSample(**predictions);
        });
}

} // namespace proofsheet

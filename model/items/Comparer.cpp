#include "model/items/Comparer.h"

namespace proofsheet {

Comparer::Comparer(Browser& browser) : m_browser(browser)
{
    connect(&browser, &Browser::datasetChanged, this, [this] {
        m_job.cancel();
        m_predictions.reset();
        m_matchedDataset.reset();
    });
    // Fractional boxes get their pixels only when the images have been measured.
    connect(&browser, &Browser::snapshotChanged, this, [this] {
        if (m_predictions && m_matchedDataset != m_browser.snapshot().dataset)
            match();
    });
}

void Comparer::setPredictions(std::shared_ptr<const Predictions> predictions)
{
    m_job.cancel();
    m_predictions = std::move(predictions);
    match();
}

void Comparer::setThresholds(MatchThresholds thresholds)
{
    if (std::exchange(m_thresholds, thresholds) != thresholds && m_predictions)
        match();
}

void Comparer::match()
{
    m_matchedDataset = m_browser.snapshot().dataset;
    m_job.start(
        [start = Snapshot{.dataset = m_matchedDataset, .predictions = m_predictions},
         thresholds = m_thresholds](Progress&) {
            return std::pair(start.predictions,
                             start.predictions ? shared(matchPredictions(start, thresholds)) : nullptr);
        },
        [this](const auto& matched) {
            m_browser.update(
                [&](Snapshot& snapshot) { std::tie(snapshot.predictions, snapshot.matches) = matched; });
        });
}

} // namespace proofsheet

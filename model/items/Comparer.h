#pragma once

#include "model/evaluation/Predictions.h"
#include "model/items/Browser.h"

namespace proofsheet {

/// Keeps the snapshot's matches in step with its predictions and the two thresholds.
class Comparer : public QObject {
    Q_OBJECT
public:
    explicit Comparer(Browser& browser);

    /// Null unloads them.
    void setPredictions(std::shared_ptr<const Predictions> predictions);
    MatchThresholds thresholds() const { return m_thresholds; }
    void setThresholds(MatchThresholds thresholds);

private:
    void match();

    Browser& m_browser;
    std::shared_ptr<const Predictions> m_predictions;
    DatasetPtr m_matchedDataset;
    /// Detectors emit a long tail of faint guesses, which would bury the picture.
    MatchThresholds m_thresholds{.score = 0.25};
    Job m_job{nullptr, Job::KeepUp};
};

} // namespace proofsheet

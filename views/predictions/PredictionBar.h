#pragma once

#include "model/items/Session.h"

#include <QFrame>

class QLabel;
class QToolButton;

namespace proofsheet {

class NumberSlider;

/// The two thresholds, and how many predictions are right and wrong under them. Hidden without predictions.
class PredictionBar : public QFrame {
    Q_OBJECT

public:
    explicit PredictionBar(Session& session);

signals:
    void outcomeChosen();

private:
    void refresh();

    Session& m_session;
    NumberSlider* m_score;
    NumberSlider* m_overlap;
    /// In the order of Matches::Outcome.
    QList<QToolButton*> m_outcomes;
};

} // namespace proofsheet

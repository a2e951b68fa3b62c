#pragma once

#include "model/evaluation/Confusion.h"
#include "model/evaluation/Evaluation.h"
#include "model/items/Session.h"
#include "views/charts/ChartBoard.h"

class QComboBox;

namespace proofsheet {

/// The predictions' scores over the images of the filter. A cell or a bar leads to its pictures.
class EvaluationView : public QWidget {
    Q_OBJECT

public:
    explicit EvaluationView(Session& session);

    ChartBoard& board() { return *m_board; }

signals:
    /// It has set a filter, whose objects should be in view.
    void objectsRequested();

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    void followPredictions();
    void refresh();
    void showCharts();
    void showObjects(const QString& query);

    Browser& m_browser;
    QLabel* m_scope;
    QComboBox* m_kind;
    QComboBox* m_class;
    ChartBoard* m_board;
    std::shared_ptr<const Predictions> m_predictions;
    /// The evaluation does not depend on the sliders, and the confusion does.
    std::tuple<SelectionPtr, DatasetPtr, int> m_evaluated;
    std::pair<SelectionPtr, std::shared_ptr<const Matches>> m_tallied;
    Result<Evaluation> m_evaluation;
    Confusion m_confusion;
    Job m_evaluationJob;
    Job m_confusionJob{nullptr, Job::KeepUp};
};

} // namespace proofsheet

#include "views/predictions/EvaluationView.h"

#include "views/common/Widgets.h"
#include "views/predictions/EvaluationCharts.h"

#include <QComboBox>
#include <QLabel>

namespace proofsheet {

EvaluationView::EvaluationView(Session& session)
    : m_browser(session.browser),
      m_scope(wrappingLabel({}, TextRole::Quiet)),
      m_kind(new QComboBox),
      m_class(new QComboBox),
      m_board(new ChartBoard),
      m_evaluationJob(&session.jobs)
{
    m_board->setAccessibleName(u"Evaluation"_s);
    m_kind->setAccessibleName(u"What to compare"_s);
    m_kind->addItems({u"Boxes"_s, u"Masks"_s, u"Keypoints"_s});
    m_class->setAccessibleName(u"Class of the curves"_s);
    m_class->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_class->setMinimumContentsLength(12);
    setLayout(column({row({{m_scope, 1}, m_kind, m_class}, {12, 8, 20, 0}), {m_board, 1}}, {}, 0));
    setFocusProxy(m_board);

    connect(&m_browser, &Browser::datasetChanged, this, &EvaluationView::followPredictions);
    connect(&m_browser, &Browser::shownChanged, this, &EvaluationView::refresh);
    connect(m_kind, &QComboBox::activated, this, &EvaluationView::refresh);
    connect(m_class, &QComboBox::activated, this, &EvaluationView::showCharts);
    connect(m_board, &ChartBoard::chosen, this, &EvaluationView::showObjects);
}

void EvaluationView::followPredictions()
{
    m_evaluationJob.cancel();
    m_confusionJob.cancel();
    m_evaluated = {};
    m_tallied = {};
    m_confusion = {};
    m_predictions = m_browser.shown().fields ? m_browser.shown().snapshot().predictions : nullptr;
    m_evaluation =
        fail(m_predictions ? u"Evaluating…"_s
                           : u"There are no predictions to evaluate.\nLoad some from the File menu."_s);
    m_class->clear();
    if (m_predictions) {
        m_kind->setCurrentIndex(int(naturalIouKind(*m_predictions)));
        m_class->addItems(QStringList{u"All classes"_s} + m_browser.dataset().categoryNames());
    }
    showCharts();
}

void EvaluationView::refresh()
{
    const Browser::Shown& shown = m_browser.shown();
    if (!shown.fields)
        return;
    const Snapshot& snapshot = shown.snapshot();
    if (snapshot.predictions != m_predictions)
        followPredictions();
    if (!isVisible() || !m_predictions)
        return;

    if (const std::tuple inputs(shown.selection, snapshot.dataset, m_kind->currentIndex());
        std::exchange(m_evaluated, inputs) != inputs)
        m_evaluationJob.start(
            [shown, kind = IouKind(m_kind->currentIndex())](Progress& progress) {
                return evaluate(shown.snapshot(), shown.selection->samples, kind, progress);
            },
            [this](Result<Evaluation> evaluation) {
                m_evaluation = std::move(evaluation);
                showCharts();
            });
    if (const std::pair inputs(shown.selection, snapshot.matches); std::exchange(m_tallied, inputs) != inputs)
        m_confusionJob.start(
            [shown](Progress&) { return Confusion::of(shown.snapshot(), shown.selection->samples); },
            [this](Confusion confusion) {
                m_confusion = std::move(confusion);
                showCharts();
            });
}

void EvaluationView::showCharts()
{
    m_scope->setText(m_evaluation ? (QStringList{m_evaluation->scope} + m_evaluation->notes).join(u' ')
                                  : QString());
    if (m_evaluation)
        m_board->setCharts(
            evaluationCharts(*m_evaluation, m_confusion, m_browser.dataset(), m_class->currentIndex() - 1));
    else
        m_board->setCharts({}, m_evaluation.error().text());
}

void EvaluationView::showObjects(const QString& query)
{
    // The figures count all objects of the filter's images, so a filter on objects becomes one on images.
    const Browser::Shown& shown = m_browser.shown();
    const QString scope =
        shown.selection->matching.isAboutObjects ? phrase("any(%1)", shown.filter.query) : shown.filter.query;
    m_browser.setFilter({query::Terms(scope).add(query).text(), u"score"_s, true});
    emit objectsRequested();
}

} // namespace proofsheet

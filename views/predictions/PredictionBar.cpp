#include "views/predictions/PredictionBar.h"

#include "views/common/NumberSlider.h"
#include "views/common/Widgets.h"

#include <QLabel>

namespace proofsheet {

PredictionBar::PredictionBar(Session& session)
    : m_session(session),
      m_score(new NumberSlider(u"Least score"_s, {0, 1}, {0, 1}, 2)),
      m_overlap(new NumberSlider(u"Least IoU"_s, {0.05, 0.95}, {0.01, 1}, 2))
{
    setObjectName(u"bar"_s);
    m_score->setToolTip(u"Predictions below this score are hidden and not matched"_s);
    m_overlap->setToolTip(u"A prediction matches a label of its class at this IoU or more"_s);
    QToolButton* unload = iconButton("close", u"Unload the predictions"_s);
    QBoxLayout* layout = row({plainLabel(u"Score"_s, TextRole::Quiet),
                              {m_score, 3},
                              plainLabel(u"IoU"_s, TextRole::Quiet),
                              {m_overlap, 3},
                              nullptr},
                             {12, 3, 4, 3});
    for (NumberSlider* slider : {m_score, m_overlap})
        slider->setMaximumWidth(230);

    const std::array tips{"True positives: predictions that match a label",
                          "False positives: predictions that match no label",
                          "False negatives: labels that no prediction matches"};
    for (const QString& outcome : Matches::outcomeNames()) {
        QToolButton* button = textButton(outcome);
        button->setCheckable(true);
        button->setToolTip(toText(tips[m_outcomes.size()]));
        button->setAccessibleName(button->toolTip());
        connect(button, &QToolButton::clicked, this, [this, outcome](bool isChosen) {
            m_session.browser.editQuery([&](query::Terms& terms) {
                terms.choose(u"match"_s, isChosen ? QStringList{outcome} : QStringList());
            });
            if (isChosen)
                emit outcomeChosen();
        });
        layout->addWidget(button);
        m_outcomes.append(button);
    }
    layout->addWidget(unload);
    setLayout(layout);
    hide();

    Comparer& comparer = session.comparer;
    connect(m_score, &NumberSlider::moved, this, [&comparer](std::optional<double> score) {
        comparer.setThresholds({score.value_or(0), comparer.thresholds().iou});
    });
    connect(m_overlap, &NumberSlider::moved, this, [&comparer](std::optional<double> overlap) {
        comparer.setThresholds({comparer.thresholds().score, overlap.value_or(0)});
    });
    connect(unload, &QToolButton::clicked, this, [&comparer] { comparer.setPredictions(nullptr); });
    connect(&session.browser, &Browser::shownChanged, this, &PredictionBar::refresh);
}

void PredictionBar::refresh()
{
    const Browser::Shown& shown = m_session.browser.shown();
    setVisible(shown.snapshot().predictions != nullptr);
    m_score->setValue(m_session.comparer.thresholds().score);
    m_overlap->setValue(m_session.comparer.thresholds().iou);
    const QStringList chosen = query::Terms(shown.filter.query).chosen(u"match"_s);
    const std::vector<qint64> counts = shown.facets.values.value(u"match"_s);
    for (qsizetype outcome = 0; outcome < std::ssize(counts); ++outcome) {
        const QString name = Matches::outcomeNames()[outcome];
        QToolButton* button = m_outcomes[outcome];
        button->setText(phrase("%1 %2", name.toUpper(), counts[outcome]));
        button->setChecked(chosen.contains(name, Qt::CaseInsensitive));
        // The sliders must not move under the mouse as the counts change.
        button->setMinimumWidth(std::max(button->minimumWidth(), button->sizeHint().width()));
    }
}

} // namespace proofsheet

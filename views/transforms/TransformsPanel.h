#pragma once

#include "model/items/Session.h"

#include <QScrollArea>

class QCheckBox;
class QLabel;
class QSpinBox;

namespace proofsheet {

class PipelineText;
class StepList;

/// The pipeline as text and as steps with sliders, its seed, and what it costs.
class TransformsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit TransformsPanel(Session& session);

    /// What can be done with the pipeline as a whole; the window adds saving and loading.
    QMenu& moreMenu() { return *m_more; }

signals:
    void objectsRequested();

private:
    QLayout* makeMenuRow();
    void refresh();
    void showMoments(const ChannelMoments& moments);

    Previewer& m_previewer;
    QMenu* m_more = nullptr;
    QCheckBox* m_isOn;
    PipelineText* m_text;
    QLabel* m_problem;
    StepList* m_steps;
    QWidget* m_seedRow;
    QSpinBox* m_seed;
    QLabel* m_moments;
};

} // namespace proofsheet

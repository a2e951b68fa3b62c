#pragma once

#include "model/items/Browser.h"
#include "model/transforms/ChannelMoments.h"
#include "model/transforms/LabelCost.h"

#include <QTimer>

namespace proofsheet {

/// The pipeline being edited, and what it costs the labels of the selection.
class Previewer : public QObject {
    Q_OBJECT
public:
    Previewer(Browser& browser, JobBoard& board);

    const Transform& transform() const { return m_transform; }
    /// What the viewer and the grid show: up to the step where the preview stops, and nothing
    /// while the preview is off or the pipeline has a problem.
    Transform preview() const;
    void setPipeline(const Pipeline& pipeline);
    void setSeed(quint64 seed);
    void rollAgain() { setSeed(m_transform.seed + 1); }
    void setStepLimit(size_t steps);
    bool isEnabled() const { return m_isEnabled; }
    void setEnabled(bool enabled);

    /// Set while there is an active pipeline and boxes for it to change.
    const std::optional<LabelCost::Summary>& cost() const { return m_cost; }
    void measureChannels();

signals:
    void changed();
    void costChanged();
    void channelsMeasured(const ChannelMoments& moments);
    void failed(const Error& error);

private:
    void noteChange();
    void updateCost();

    Browser& m_browser;
    Transform m_transform;
    size_t m_stepLimit = Pipeline::mostSteps;
    bool m_isEnabled = true;
    std::optional<LabelCost::Summary> m_cost;
    /// What the snapshot's label cost was computed for.
    std::tuple<Transform, DatasetPtr, SelectionPtr> m_costInputs;
    /// The cost waits for a slider to rest, which leaves both cores to the pictures.
    QTimer m_rest;
    Job m_costJob;
    Job m_measureJob;
};

} // namespace proofsheet

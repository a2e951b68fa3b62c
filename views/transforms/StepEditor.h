#pragma once

#include "model/transforms/Step.h"

#include <QWidget>

class QFormLayout;

namespace proofsheet {

/// A control for each of a step's parameters, made from their declarations.
class StepEditor : public QWidget {
    Q_OBJECT

public:
    StepEditor();

    /// The controls stay as they are for a step of the same shape, so a drag is not interrupted.
    void setStep(const Step& step);

signals:
    void edited(const proofsheet::Step& step);

private:
    void addControls(const Parameter& parameter);
    void addSlider(const Parameter& parameter, size_t place, size_t count);
    void change(const Parameter& parameter, std::vector<double> value);

    Step m_step;
    QFormLayout* m_form;
    /// Each shows m_step's value in one control.
    std::vector<std::function<void()>> m_updaters;
};

} // namespace proofsheet

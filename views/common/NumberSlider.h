#pragma once

#include <QWidget>

class QDoubleSpinBox;
class QSlider;

namespace proofsheet {

/// A slider over the usual values, beside a box that takes any allowed one.
class NumberSlider : public QWidget {
    Q_OBJECT

public:
    struct Range {
        double least = 0;
        double most = 1;
    };

    /// With `isOptional`, one step below the least stands for no value.
    NumberSlider(const QString& name, Range usual, Range allowed, int decimals, bool isOptional = false);

    /// Does not signal.
    void setValue(std::optional<double> value);

signals:
    void moved(std::optional<double> value);

private:
    std::optional<double> value() const;
    void placeHandle();

    QSlider* m_slider;
    QDoubleSpinBox* m_box;
    /// Positions of the slider for each unit.
    double m_resolution;
};

} // namespace proofsheet

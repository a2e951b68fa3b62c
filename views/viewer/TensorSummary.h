#pragma once

#include "model/transforms/Tensor.h"

#include <QWidget>

namespace proofsheet {

/// A tensor's shape, and each channel's range, mean and histogram.
class TensorSummary : public QWidget {
    Q_OBJECT
public:
    TensorSummary();

    void show(QSize size, std::vector<Tensor::ChannelSummary> channels);
    QSize sizeHint() const override { return {420, 4 * fontMetrics().height() + 22}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QStringList m_lines;
    std::vector<Tensor::ChannelSummary> m_channels;
};

} // namespace proofsheet

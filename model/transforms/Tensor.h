#pragma once

#include <QImage>

#include <vector>

namespace proofsheet {

/// Floats, channels first.
struct Tensor {
    struct ChannelSummary {
        static constexpr int bins = 64;

        float least = 0;
        float most = 0;
        double mean = 0;
        /// Over the range of the whole tensor, so that channels can be drawn on one axis.
        std::vector<qint64> histogram;
    };

    int channels = 0;
    QSize size;
    std::vector<float> values;

    float at(int channel, QPoint point) const
    {
        return values[(qsizetype(channel) * size.height() + point.y()) * size.width() + point.x()];
    }
    std::vector<ChannelSummary> summary() const;
    /// The content of a NumPy .npy file.
    QByteArray toNpy() const;
};

} // namespace proofsheet

#include "model/transforms/Tensor.h"

#include "model/base/Phrase.h"

#include <QtEndian>

#include <numeric>
#include <span>

namespace proofsheet {

std::vector<Tensor::ChannelSummary> Tensor::summary() const
{
    const auto [least, most] = std::ranges::minmax(values);
    const float binsPerUnit = most > least ? ChannelSummary::bins / (most - least) : 0;
    std::vector<ChannelSummary> summaries;
    const size_t area = values.size() / channels;
    for (int channel = 0; channel < channels; ++channel) {
        const std::span plane = std::span(values).subspan(channel * area, area);
        const auto range = std::ranges::minmax(plane);
        ChannelSummary summary{range.min, range.max,
                               std::reduce(plane.begin(), plane.end(), 0.0) / double(area),
                               std::vector<qint64>(ChannelSummary::bins)};
        for (const float value : plane)
            ++summary.histogram[size_t(
                std::min<float>(ChannelSummary::bins - 1, (value - least) * binsPerUnit))];
        summaries.push_back(std::move(summary));
    }
    return summaries;
}

QByteArray Tensor::toNpy() const
{
    const QByteArray magic("\x93NUMPY\x01\x00", 8);
    QByteArray header = u"{'descr': '<f4', 'fortran_order': False, 'shape': (%1, %2, %3), }"_s.arg(channels)
                            .arg(size.height())
                            .arg(size.width())
                            .toLatin1();
    constexpr qsizetype dataOffset = 128;
    header = header.leftJustified(dataOffset - magic.size() - 3) + '\n';
    QByteArray file = magic + char(header.size()) + '\0' + header;
    file.resize(dataOffset + qsizetype(values.size() * sizeof(float)));
    qToLittleEndian<float>(values.data(), qsizetype(values.size()), file.data() + dataOffset);
    return file;
}

} // namespace proofsheet

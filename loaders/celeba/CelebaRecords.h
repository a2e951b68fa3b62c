#pragma once

#include "loaders/celeba/CelebaImages.h"
#include "loaders/celeba/CelebaList.h"

#include <QTransform>

namespace proofsheet::celeba {

/// A fixed count of numbers for each sample, some of which have none.
class NumberTable {
public:
    NumberTable() = default;
    NumberTable(Row samples, size_t width)
        : m_width(width), m_values(samples * width, std::numeric_limits<float>::quiet_NaN())
    {}

    bool isEmpty() const { return m_values.empty(); }
    bool has(Row sample) const { return !isEmpty() && !std::isnan(m_values[sample * m_width]); }
    std::span<float> operator[](Row sample) { return {&m_values[sample * m_width], m_width}; }
    std::span<const float> operator[](Row sample) const { return {&m_values[sample * m_width], m_width}; }

private:
    size_t m_width = 0;
    std::vector<float> m_values;
};

class CelebaRecords final : public Records {
public:
    ImageSet::Kind images = ImageSet::Aligned;
    NumberTable boxes;
    NumberTable alignedLandmarks;
    NumberTable wildLandmarks;

    /// Those of the images that are shown.
    const NumberTable& landmarks() const
    {
        return images == ImageSet::Wild ? wildLandmarks : alignedLandmarks;
    }
    /// As the box file gives it, in the in-the-wild image.
    Box wildBox(Row sample) const;
    /// The turn, scale and shift that best take the in-the-wild landmarks to the aligned ones.
    std::optional<QTransform> alignedFromWild(Row sample) const;

    Result<SampleShapes> shapes(const Dataset& dataset, Row sample) const override;
};

} // namespace proofsheet::celeba

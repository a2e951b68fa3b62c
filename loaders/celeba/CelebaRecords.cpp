#include "loaders/celeba/CelebaRecords.h"

#include <complex>

namespace proofsheet::celeba {

Box CelebaRecords::wildBox(Row sample) const
{
    const std::span<const float> box = boxes[sample];
    return {box[0], box[1], box[2], box[3]};
}

std::optional<QTransform> CelebaRecords::alignedFromWild(Row sample) const
{
    if (!alignedLandmarks.has(sample) || !wildLandmarks.has(sample))
        return std::nullopt;
    // As complex numbers, a similarity is to = factor * from + shift, and least squares is one division.
    using Point = std::complex<double>;
    constexpr size_t count = 5;
    const auto point = [&](const NumberTable& table, size_t i) {
        return Point(table[sample][2 * i], table[sample][2 * i + 1]);
    };
    Point fromCentre;
    Point toCentre;
    for (size_t i = 0; i < count; ++i) {
        fromCentre += point(wildLandmarks, i) / double(count);
        toCentre += point(alignedLandmarks, i) / double(count);
    }
    Point product;
    double spread = 0;
    for (size_t i = 0; i < count; ++i) {
        const Point from = point(wildLandmarks, i) - fromCentre;
        product += std::conj(from) * (point(alignedLandmarks, i) - toCentre);
        spread += std::norm(from);
    }
    if (!(spread > 1e-6))
        return std::nullopt;
    const Point factor = product / spread;
    const Point shift = toCentre - factor * fromCentre;
    return QTransform(factor.real(), factor.imag(), -factor.imag(), factor.real(), shift.real(),
                      shift.imag());
}

Result<SampleShapes> CelebaRecords::shapes(const Dataset& dataset, Row sample) const
{
    SampleShapes shapes;
    for (const Row object : dataset.objects.ofSample[sample]) {
        Shape& face = shapes.objects.emplace_back();
        if (landmarks().has(sample)) {
            const std::span<const float> numbers = landmarks()[sample];
            for (size_t i = 0; i < numbers.size(); i += 2)
                face.keypoints.push_back({{numbers[i], numbers[i + 1]}, Keypoint::Visible});
        }
        if (const auto transform =
                dataset.objects.has(object, ObjectTable::DerivedBox) ? alignedFromWild(sample) : std::nullopt)
            face.turnedBox = transform->map(QPolygonF(wildBox(sample).rect())).mid(0, 4);
    }
    return shapes;
}

} // namespace proofsheet::celeba

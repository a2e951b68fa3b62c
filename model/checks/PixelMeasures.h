#pragma once

#include "model/dataset/Dataset.h"

#include <array>

namespace proofsheet {

/// What one reduced-size decode tells about an image. Plain bytes, which the cache stores as they are.
struct PixelMeasure {
    enum State : quint8 { NotMeasured, Sound, Damaged, Unreadable };
    static constexpr int miniatureSide = 16;

    quint64 contentHash = 0;
    quint64 perceptualHash = 0;
    qint32 storedWidth = 0;
    qint32 storedHeight = 0;
    /// The mean grey level, from 0 to 255.
    float brightness = 0;
    /// The standard deviation of the grey levels.
    float contrast = 0;
    /// How abrupt the strongest edges are, from 0 (a smooth ramp) to about 100 (a step).
    float sharpness = 0;
    State state = NotMeasured;
    /// QImageIOHandler::Transformations.
    quint8 orientation = 0;
    std::array<char, 10> type{};
    std::array<quint8, size_t(miniatureSide) * miniatureSide> miniature{};

    bool hasPixels() const { return state == Sound || state == Damaged; }
    /// Too even to resemble anything.
    bool isFeatureless() const { return contrast < 2; }
};

struct PixelMeasures {
    /// For each sample.
    std::vector<PixelMeasure> measures;
    /// Why, for each sample that is Damaged or Unreadable.
    QHash<Row, QString> problems;
    /// Samples with the same or nearly the same picture, each group in rising order.
    std::vector<std::vector<Row>> groups;
    /// For each sample, its place in `groups` or noRow.
    std::vector<Row> groupOf;

    double brightness(Row sample) const
    {
        return measures[sample].hasPixels() ? rounded(measures[sample].brightness) : missingNumber;
    }
    double sharpness(Row sample) const
    {
        return measures[sample].hasPixels() ? rounded(measures[sample].sharpness) : missingNumber;
    }
    double duplicateGroup(Row sample) const
    {
        return groupOf[sample] == noRow ? missingNumber : groupOf[sample] + 1;
    }

private:
    static double rounded(double value) { return std::round(value * 10) / 10; }
};

PixelMeasure measurePixels(const QByteArray& bytes, QString& problem);

/// Measures `samples` on all cores. What is measured is
/// cached at once, so a cancelled scan resumes. `nearDistance` is in bits of the perceptual hash.
Result<PixelMeasures> scanPixels(const Dataset& dataset, std::span<const Row> samples, int nearDistance,
                                 Progress& progress, QStringList* warnings = nullptr);

/// Fills in `groups` and `groupOf`.
void groupDuplicates(PixelMeasures& result, int nearDistance);

} // namespace proofsheet

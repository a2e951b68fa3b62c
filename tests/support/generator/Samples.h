#pragma once

#include <QString>

namespace proofsheet::generator {

enum class Faults { None, Planted };

/// Park scenes in the official layout, with three splits, masks, keypoints, captions and crowds.
void writeCocoSample(const QString& folder, int images, Faults faults);
/// Beside the dataset: noisy detections for the val split, among them a real object that has no label.
void writeSamplePredictions(const QString& file, int images);
void writeVocSample(const QString& folder, int images);
void writeCelebaSample(const QString& folder, int images, Faults faults);

/// The three that ship with the program.
void writeBundledSamples(const QString& folder);

} // namespace proofsheet::generator

#pragma once

#include "model/evaluation/Predictions.h"

namespace proofsheet {

enum class IouKind { Box, Mask, Keypoints };

/// As pycocotools calls them: bbox, segm and keypoints.
QStringList iouKindNames();

/// COCO's evaluation. A figure that has no truth to rest on is -1.
struct Evaluation {
    static constexpr size_t recallLevels = 101;

    struct Figure {
        /// "AP50".
        QString key;
        /// "Average Precision  (AP) @[ IoU=0.50      | area=   all | maxDets=100 ]".
        QString description;
        double value = -1;
    };
    struct ClassResult {
        qint64 truths = 0;
        double averagePrecision = -1;
        double averagePrecision50 = -1;
        double averagePrecision75 = -1;
        /// For each of the ten IoU thresholds, the precision at each recall level. Empty without truths.
        std::vector<std::vector<double>> curves;
    };

    IouKind kind = IouKind::Box;
    /// What was evaluated, in a sentence.
    QString scope;
    qint64 images = 0;
    /// In the order of pycocotools' summary.
    std::vector<Figure> figures;
    /// For each of the dataset's categories.
    std::vector<ClassResult> classes;
    QStringList notes;
};

/// Over those of `samples` that the predictions cover, with all their objects and every score.
Result<Evaluation> evaluate(const Snapshot& snapshot, std::span<const Row> samples, IouKind kind,
                            Progress& progress);

/// Masks or keypoints if the predictions have no boxes of their own, else boxes.
IouKind naturalIouKind(const Predictions& predictions);

} // namespace proofsheet

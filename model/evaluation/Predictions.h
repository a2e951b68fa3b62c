#pragma once

#include "model/dataset/Snapshot.h"

namespace proofsheet {

/// A model's output, laid onto a dataset.
struct Predictions {
    /// Only its objects, files and records are filled. They use the truth's samples and categories.
    Dataset dataset;
    std::vector<double> scores;
    /// The rows of each sample's predictions, in their place but by falling score; ties keep the file's
    /// order.
    std::vector<Row> byScore;
    /// The samples that the model was run on: those of the splits that have predictions.
    std::vector<bool> covers;
    /// Whether the file gives boxes. pycocotools then takes every area from the box, even for masks.
    bool hasOwnBoxes = true;
    QString path;
    /// How images and classes were matched, and what did not match; a sentence each.
    QStringList notes;

    std::vector<Row> coveredRows() const
    {
        std::vector<Row> rows = allRows(covers.size());
        std::erase_if(rows, [this](Row sample) { return !covers[sample]; });
        return rows;
    }
};

struct MatchThresholds {
    double score = 0;
    double iou = 0.5;

    bool operator==(const MatchThresholds&) const = default;
};

/// Which prediction found which object, by their boxes. Objects are numbered as in Snapshot.
struct Matches {
    /// None is a truth that was found, a crowd, a prediction on a crowd, or one below the threshold.
    enum Outcome : quint8 { TruePositive, FalsePositive, FalseNegative, None };

    /// In place of a class.
    static constexpr qint32 background = -1;

    MatchThresholds thresholds;
    std::vector<Outcome> outcome;
    /// The other side of each pair, or noRow. A false positive and a false negative of different
    /// classes that cover the same object are a pair too.
    std::vector<Row> partner;

    static QStringList outcomeNames() { return {u"tp"_s, u"fp"_s, u"fn"_s}; }
};

/// Greedily, by falling score and within each class, as COCO's evaluation does at one threshold.
Matches matchPredictions(const Snapshot& snapshot, MatchThresholds thresholds);

} // namespace proofsheet

#pragma once

#include "model/dataset/Dataset.h"

namespace proofsheet {

class Findings;
struct LabelCost;
struct Matches;
struct PixelMeasures;
struct Predictions;
struct Tags;

/// For a side column that a job has just made.
template <class T>
std::shared_ptr<const T> shared(T value)
{
    return std::make_shared<const T>(std::move(value));
}

/// The side columns that something needs before it can give a right answer.
enum class Need {
    Presence = 1,
    Sizes = 2,
    Tags = 4,
    Findings = 8,
    Measures = 16,
    Predictions = 32,
    LabelCost = 64
};
Q_DECLARE_FLAGS(Needs, Need)
Q_DECLARE_OPERATORS_FOR_FLAGS(Needs)

/// A dataset with the side columns that have arrived so far. Cheap to copy, and nothing in it changes,
/// so a job can read one while the window moves on to the next.
///
/// Objects are numbered through both tables: first the dataset's own, then the predictions.
struct Snapshot {
    /// Once images are measured, a copy with their sizes takes its place. The rows stay the same.
    DatasetPtr dataset;
    std::shared_ptr<const std::vector<Truth>> presence;
    std::shared_ptr<const Tags> tags;
    std::shared_ptr<const Findings> findings;
    std::shared_ptr<const PixelMeasures> measures;
    std::shared_ptr<const Predictions> predictions;
    std::shared_ptr<const Matches> matches;
    std::shared_ptr<const LabelCost> labelCost;

    struct Object {
        const ObjectTable& table;
        Row row;

        Row sample() const { return table.sample[row]; }
        qint32 category() const { return table.category[row]; }
        std::optional<Box> box() const { return table.boxOf(row); }
    };

    Row truthCount() const { return dataset->objects.size(); }
    Row objectCount() const { return truthCount() + predictedObjects().size(); }
    bool isPrediction(Row object) const { return object >= truthCount(); }
    /// Empty without predictions.
    const ObjectTable& predictedObjects() const;
    Object object(Row row) const
    {
        return isPrediction(row) ? Object{predictedObjects(), row - truthCount()}
                                 : Object{dataset->objects, row};
    }
    RowRange predictionsOf(Row sample) const;
    /// False for a prediction below the score threshold.
    bool isShown(Row object) const;

    bool operator==(const Snapshot&) const = default;
};

} // namespace proofsheet

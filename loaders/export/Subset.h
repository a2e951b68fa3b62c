#pragma once

#include "loaders/export/ExportOptions.h"

namespace proofsheet {

/// What is written of one sample.
struct ExportItem {
    Row sample = noRow;
    /// Places in Subset::splits.
    SplitSet splits = 0;
    /// The one that it goes under where a format allows only one; empty for none.
    QString mainSplit;
    bool hasImage = false;
    /// The real one once the header is read, else the declared one.
    QSize size;
    std::optional<ImageHeader> header;
    /// The declared size is wrong, and is to be replaced.
    bool repairsSize = false;
};

/// The outcome of the selection and of all the options, which is the same for every format.
struct Subset {
    enum ObjectState : quint8 { Kept = 1, Clipped = 2, Renumbered = 4 };

    /// In the dataset's order.
    std::vector<ExportItem> items;
    /// For each sample, its place in `items` or noRow.
    std::vector<Row> itemOf;
    QStringList splits;
    bool hasNewSplit = false;

    /// The full list after renaming, merging and dropping, whichever of them the items use.
    std::vector<Category> classes;
    /// For each of the dataset's categories, its place in `classes` or -1.
    std::vector<qint32> classOf;
    /// For each object as Snapshot numbers them, a set of ObjectState.
    std::vector<quint8> objects;
    bool hasPredictions = false;

    QStringList classNames() const;
    /// Those that some item has as its main split, in the order of their first items.
    QStringList mainSplits() const;
    bool has(Row object, ObjectState state) const { return (objects[object] & state) != 0; }
    const ExportItem* item(Row sample) const
    {
        return sample != noRow && itemOf[sample] != noRow ? &items[itemOf[sample]] : nullptr;
    }
};

/// A seeded split of the items that keeps each class's shares, and an identity or a group of
/// duplicates on one side. Gives a place in `shares` for each item.
std::vector<int> drawSplit(const Subset& subset, const Snapshot& snapshot,
                           const std::vector<ExportOptions::Share>& shares, quint64 seed);

} // namespace proofsheet

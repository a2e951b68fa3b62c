#pragma once

#include "model/dataset/Snapshot.h"

namespace proofsheet {

/// How often each class occurs in each split: in objects, or for a dataset with sample labels in samples.
struct ClassCounts {
    QStringList classes;
    /// "class" or "label".
    QString field;
    std::vector<qint64> totals;
    /// For each split, a count for each class.
    std::vector<std::vector<qint64>> bySplit;

    /// The classes that occur.
    std::vector<Row> commonestFirst() const
    {
        std::vector<Row> order = allRows(totals.size());
        std::erase_if(order, [this](Row category) { return totals[category] == 0; });
        std::ranges::stable_sort(order, std::greater(), [this](Row category) { return totals[category]; });
        return order;
    }
};

ClassCounts countClasses(const Snapshot& snapshot, std::span<const Row> samples,
                         std::span<const Row> objects);

} // namespace proofsheet

#pragma once

#include "model/query/Evaluate.h"

namespace proofsheet {

/// What to show, and in which order.
struct Filter {
    QString query;
    /// Empty for the dataset's own order.
    QString sortField;
    bool descending = false;
    /// Shuffles, before any sort.
    std::optional<quint64> shuffleSeed;
    std::optional<size_t> limit;

    bool operator==(const Filter&) const = default;
};

/// The rows that a filter matched, in order.
struct Selection {
    std::vector<Row> samples;
    /// The matching objects, or all of the samples' objects when the query names no object field.
    std::vector<Row> objects;
    query::Matching matching;
    /// How many objects the samples have, matching or not, without predictions.
    size_t objectsInSamples = 0;

    bool operator==(const Selection&) const = default;

    bool matches(Row object) const
    {
        return !matching.isAboutObjects
               || (object < matching.objects.size() && matching.objects[object] != 0);
    }
};

using SelectionPtr = std::shared_ptr<const Selection>;

Result<Needs> needsOf(const Filter& filter, const Fields& fields);

/// Sorted by an object field, a sample takes the place of its first matching object.
Result<Selection> select(const Filter& filter, const Fields& fields);

/// Only some of a selection's samples, in the order given.
Selection narrowed(const Selection& selection, std::vector<Row> samples, const Snapshot& snapshot);

} // namespace proofsheet

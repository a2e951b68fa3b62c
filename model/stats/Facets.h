#pragma once

#include "model/query/Selection.h"

#include <QHash>

namespace proofsheet {

/// The live counts beside the filter controls.
struct Facets {
    struct FlagCounts {
        qint64 yes = 0;
        qint64 no = 0;
    };

    /// For each Choice or Set field with a control, a count for each of its values. A field's own
    /// terms are left out of the query, so the counts say what choosing a value would give.
    QHash<QString, std::vector<qint64>> values;
    QHash<QString, FlagCounts> flags;
    /// What the query matches in all splits together.
    qint64 samplesInAnySplit = 0;
};

/// Whether the filter panel lists this field's values.
bool hasValueList(const Field& field);

Facets countFacets(const QString& query, const Selection& selection, const Fields& fields);

/// How many of the marked rows have each of the field's values; for a flag, no and yes.
std::vector<qint64> countValues(const Field& field, std::span<const quint8> marks);

/// A 1 for each matching object, whether or not the query is about objects.
std::vector<quint8> objectMarks(const query::Matching& matching, const Dataset& dataset);

} // namespace proofsheet

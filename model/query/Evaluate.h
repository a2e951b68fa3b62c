#pragma once

#include "model/query/Field.h"
#include "model/query/Syntax.h"

namespace proofsheet::query {

/// Which rows a query matches: 1 or 0 for each.
struct Matching {
    std::vector<quint8> samples;
    /// Empty when the query is about samples alone. With predictions when it names their fields.
    std::vector<quint8> objects;
    bool isAboutObjects = false;
    bool includesPredictions = false;

    bool operator==(const Matching&) const = default;
};

/// Checks the query against the fields without running it, and says which side columns it reads.
Result<Needs> check(const Node& query, const Fields& fields);
Result<Matching> evaluate(const Node& query, const Fields& fields);

/// The field, or an error at the token that suggests the nearest one.
Result<const Field*> fieldNamed(const Token& name, const Fields& fields);

} // namespace proofsheet::query

#pragma once

#include "model/query/Field.h"
#include "model/query/Syntax.h"

namespace proofsheet::query {

/// Fills in what a test says about each row.
using ColumnTest = std::function<void(std::span<Truth>)>;

/// For a Flag, Compare or Missing node. Fails, pointing at the token, when the values do not suit the field.
Result<ColumnTest> compileTest(const Node& node, const Field& field);

} // namespace proofsheet::query

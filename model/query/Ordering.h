#pragma once

#include "model/dataset/RowSort.h"
#include "model/query/Field.h"

namespace proofsheet {

/// A number for each row of the field's table that sorts as its value does; missing ones sort last.
/// Texts that share a long start can tie, which sortRows() settles.
Scratch<quint64> sortKeys(const Field& field, Row rows, bool descending);

/// Stable. `field` settles ties between texts.
void sortRows(std::vector<Row>& rows, std::span<const quint64> keys, const Field& field, bool descending);

} // namespace proofsheet

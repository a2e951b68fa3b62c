#pragma once

#include "loaders/csv/CsvText.h"
#include "model/base/Progress.h"
#include "model/dataset/Attribute.h"
#include "model/dataset/TextColumn.h"

namespace proofsheet::csv {

struct Columns {
    Row rows = 0;
    /// For each column of the header, with the narrowest kind that holds it.
    std::vector<Attribute> typed;
    /// The cells of the columns that were asked for as they are. Their `typed` is empty.
    std::map<qsizetype, TextColumn> verbatim;
    /// The rows with another number of cells than the header, and that number.
    std::vector<std::pair<Row, size_t>> ragged;
};

Result<Columns> readColumns(const Table& table, const QList<qsizetype>& verbatim, Progress& progress);

/// An empty cell, or one such as NA or null.
bool isMissing(std::string_view cell);
std::optional<double> numberIn(std::string_view cell, bool decimalComma);

} // namespace proofsheet::csv

#pragma once

#include "loaders/common/TextFile.h"

#include <functional>

namespace proofsheet::csv {

using Cells = std::span<const std::string_view>;

/// A table's text, with its separator and header found.
struct Table {
    TextFile text;
    char separator = ',';
    QStringList header;
    /// The rows below the header, cut at the ends of rows so that they can be parsed side by side.
    std::vector<std::string_view> pieces;

    /// Passes over a title and empty rows above the header.
    static Result<Table> read(const Source& source, const QString& path);
};

/// Calls `visit` with the cells of each row that has any text. False when a quote is never closed.
bool forEachRow(std::string_view text, char separator, const std::function<void(Cells)>& visit);

/// The separator and the cells of the header, from the top of a file. No cells when it is no table.
std::pair<char, QStringList> findHeader(std::string_view text, size_t* end = nullptr);

/// Appends a row with commas. Text that a spreadsheet would run as a formula gets an apostrophe in front.
void appendRow(QByteArray& out, Cells cells);

} // namespace proofsheet::csv

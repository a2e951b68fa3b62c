#pragma once

#include "loaders/common/TextFile.h"
#include "model/dataset/Row.h"

namespace proofsheet::celeba {

/// In the order in which they are read: the first that is there gives the samples their order.
enum class ListKind { Partition, Identity, Attributes, Boxes, AlignedLandmarks, WildLandmarks };

/// By the file's name.
std::optional<ListKind> kindOf(const QString& file);

/// One of CelebA's tables, as the official text file or as CSV: a name and some numbers a row.
class List {
public:
    static Result<List> read(const Source& source, const QString& path, ListKind kind);

    ListKind kind = ListKind::Partition;
    TextFile text;
    /// What the numbers are called, from the header or else officially.
    QStringList columns;
    /// The count line, where there is one.
    std::string_view countLine;
    std::vector<std::string_view> rows;

    std::string_view nameIn(Row row) const;
    /// One number for each column; an empty cell gives missingNumber. False when the row has
    /// another count of cells, or one that is no number.
    bool valuesIn(Row row, std::span<double> values) const;
    /// All that stands between the count line and the first row.
    std::string_view header() const;

private:
    /// Takes the next cell off `rest`; nothing at the end of the row.
    std::optional<std::string_view> takeCell(std::string_view& rest) const;
    std::vector<std::string_view> cellsOf(std::string_view line) const;
    /// Whether the line is a row. If so, it sets the separator and the name's place.
    bool adoptLayoutOf(std::string_view line);
    Result<> nameColumns(std::span<const std::string_view> linesAbove);

    /// A space stands for any run of blanks.
    char m_separator = ' ';
    /// 1 when pandas has written its index in front of the name.
    size_t m_nameCell = 0;
};

const QStringList& officialColumns(ListKind kind);

} // namespace proofsheet::celeba

#pragma once

#include <QRect>

#include <algorithm>

namespace proofsheet {

/// Where the cells of a grid lie, by arithmetic: nothing is stored for each one. Offsets are from
/// the top of the whole grid, and can pass the range of an int.
struct CellLayout {
    static constexpr int margin = 8;
    static constexpr int gap = 6;

    int columns = 1;
    QSize picture{1, 1};
    int captionHeight = 0;

    /// Cells of about `wantedWidth`, stretched to fill the width. `aspect` is height over width.
    static CellLayout fitting(int width, int wantedWidth, double aspect, int captionHeight)
    {
        const int room = std::max(width - 2 * margin + gap, 2 * gap);
        const int columns = std::max(1, (room + (wantedWidth + gap) / 2) / (wantedWidth + gap));
        const int cellWidth = room / columns - gap;
        return {columns, {cellWidth, std::max(1, int(cellWidth * aspect))}, captionHeight};
    }

    int rowHeight() const { return picture.height() + captionHeight + gap; }
    qint64 height(int cells) const
    {
        return 2 * margin + (qint64(cells) + columns - 1) / columns * rowHeight() - gap;
    }
    qint64 topOf(int cell) const { return margin + qint64(cell / columns) * rowHeight(); }

    QRect rectOf(int cell, qint64 offset) const
    {
        constexpr qint64 farAway = 1 << 29;
        return {margin + cell % columns * (picture.width() + gap),
                int(std::clamp(topOf(cell) - offset, -farAway, farAway)), picture.width(), rowHeight() - gap};
    }

    /// The first cell of the row at this offset.
    int firstAt(qint64 offset) const
    {
        return int(std::max<qint64>(0, offset - margin) / rowHeight()) * columns;
    }
    /// The nearest cell, which may be past the last.
    int cellAt(QPoint point, qint64 offset) const
    {
        return firstAt(offset + point.y())
               + std::clamp((point.x() - margin) / (picture.width() + gap), 0, columns - 1);
    }

    bool operator==(const CellLayout&) const = default;
};

} // namespace proofsheet

#pragma once

#include "model/items/Session.h"
#include "views/grid/CellLayout.h"
#include "views/grid/TileCache.h"
#include "views/overlay/Appearance.h"

#include <QAbstractItemView>

namespace proofsheet {

/// One continuous grid of thumbnails, or of object crops. QListView lays out every row on each
/// reset, which takes too long for millions.
class GridView : public QAbstractItemView {
    Q_OBJECT
public:
    GridView(Session& session, ItemModel& model, Appearance& appearance, TileCache& tiles);

    /// Whether the last paint had every visible cell, in the present look.
    bool isFullyPainted() const { return m_isFullyPainted; }

    QRect visualRect(const QModelIndex& index) const override;
    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;
    QModelIndex indexAt(const QPoint& point) const override;
    void keyboardSearch(const QString&) override {}

signals:
    void painted();

protected:
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    int horizontalOffset() const override { return 0; }
    int verticalOffset() const override { return int(std::min<qint64>(offset(), 1 << 30)); }
    bool isIndexHidden(const QModelIndex& index) const override { return index.column() != 0; }
    void setSelection(const QRect& rect, QItemSelectionModel::SelectionFlags flags) override;
    QRegion visualRegionForSelection(const QItemSelection&) const override { return viewport()->rect(); }
    /// The base class would measure every row.
    void dataChanged(const QModelIndex&, const QModelIndex&, const QList<int>&) override
    {
        viewport()->update();
    }
    void updateGeometries() override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void scrollContentsBy(int, int dy) override;

    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    qint64 offset() const;
    void setOffset(qint64 offset);
    TileSubject subjectAt(int cell) const { return {m_model.sampleAt(cell), m_model.objectAt(cell)}; }
    void requestTiles(int first, int past);
    void paintCell(QPainter& painter, int cell, const QRect& rect);
    void paintBadges(QPainter& painter, TileSubject subject, const QRect& picture) const;
    void paintEmptyState(QPainter& painter) const;

    Session& m_session;
    ItemModel& m_model;
    Appearance& m_appearance;
    TileCache& m_tiles;
    CellLayout m_layout;
    /// Pixels for each step of the scroll bar; more than 1 only when the grid is taller than an int.
    int m_scrollUnit = 1;
    bool m_scrollsUp = false;
    bool m_isFullyPainted = false;
    /// Where a range that is selected with Shift starts.
    int m_anchor = 0;
    /// Tiles arrive one by one; they are shown a frame's worth at a time.
    QTimer m_repaint;
};

} // namespace proofsheet

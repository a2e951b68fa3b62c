#pragma once

#include "model/items/ItemModel.h"

#include <QTableView>

namespace proofsheet {

/// A sortable row for each sample, with every attribute.
class TableView : public QTableView {
    Q_OBJECT
public:
    /// It shares its selection with the grid of images.
    TableView(ItemModel& model, QItemSelectionModel& selection);

    void keyboardSearch(const QString&) override {}

protected:
    /// The base class would measure every cell.
    void dataChanged(const QModelIndex&, const QModelIndex&, const QList<int>&) override
    {
        viewport()->update();
    }
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void fitColumns();
    void showSortOrder();

    ItemModel& m_model;
    QItemSelectionModel& m_selection;
};

} // namespace proofsheet

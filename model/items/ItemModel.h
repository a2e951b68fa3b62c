#pragma once

#include "model/items/Browser.h"

#include <QAbstractTableModel>

namespace proofsheet {

/// The selection as a Qt model: a row for each sample, with a column for each sample field, or a
/// row for each matching object. A new selection is swapped in with one reset.
class ItemModel : public QAbstractTableModel {
    Q_OBJECT
public:
    ItemModel(Browser& browser, Field::Level level);

    Field::Level level() const { return m_level; }
    /// The sample or the object of each row.
    std::span<const Row> items() const;
    Row sampleAt(int row) const;
    /// noRow for a model of samples.
    Row objectAt(int row) const { return m_level == Field::Object ? items()[row] : noRow; }
    /// -1 when it is not there.
    int rowOf(Row item) const;
    const Field& fieldAt(int column) const { return *m_columns[column]; }
    const Browser::Shown& shown() const { return m_shown; }
    /// What a cell of the grid says below its picture: the name or the class, and a detail such as the sort
    /// value.
    std::pair<QString, QString> captionAt(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : int(items().size());
    }
    int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_columns.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    void follow();

    Browser& m_browser;
    Field::Level m_level;
    Browser::Shown m_shown;
    std::vector<const Field*> m_columns;
};

} // namespace proofsheet

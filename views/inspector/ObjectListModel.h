#pragma once

#include "model/items/Session.h"

#include <QAbstractTableModel>

namespace proofsheet {

/// The focused sample's objects and shown predictions: class, and size or score.
class ObjectListModel : public QAbstractTableModel {
    Q_OBJECT
public:
    explicit ObjectListModel(Session& session);

    Row objectAt(const QModelIndex& index) const { return index.isValid() ? m_objects[index.row()] : noRow; }
    QModelIndex indexOf(Row object) const
    {
        return index(int(std::ranges::find(m_objects, object) - m_objects.begin()), 0);
    }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_objects.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 2; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    void follow();

    Session& m_session;
    Snapshot m_snapshot;
    std::vector<Row> m_objects;
};

} // namespace proofsheet

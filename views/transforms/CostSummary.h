#pragma once

#include "model/items/Session.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace proofsheet {

/// What the pipeline does to the selection's labels, by class. A click shows the objects.
class CostSummary : public QWidget {
    Q_OBJECT

public:
    explicit CostSummary(Session& session);

signals:
    /// It has set a filter, whose objects should be in view.
    void objectsRequested();

private:
    void refresh();
    void showObjects(const QModelIndex& index);

    Session& m_session;
    QLabel* m_sentence;
    QTreeWidget* m_table;
    /// The filter that the figures are for, and the one that the last click made of it.
    QString m_scope;
    QString m_lastQuery;
};

} // namespace proofsheet

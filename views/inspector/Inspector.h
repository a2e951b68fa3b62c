#pragma once

#include "views/inspector/ObjectListModel.h"

#include <QWidget>

class QLabel;
class QTextBrowser;
class QTreeView;

namespace proofsheet {

/// The focused sample: its facts, its objects, and the facts of the selected one.
class Inspector : public QWidget {
    Q_OBJECT
public:
    explicit Inspector(Session& session);

signals:
    /// The user wants a close look at the selected object.
    void objectActivated();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent*) override { refresh(); }
    void changeEvent(QEvent* event) override;

private:
    QTextBrowser* makeSheet(const QString& name);
    void refresh();
    void showObject();

    Session& m_session;
    ObjectListModel m_objects;
    QTextBrowser* m_sampleFacts;
    QTextBrowser* m_objectFacts;
    QLabel* m_heading;
    QTreeView* m_list;
    /// Laying out text can wait until the picture of the next image is on screen.
    QTimer m_refresh;
};

} // namespace proofsheet

#pragma once

#include "model/items/Session.h"

#include <QLineEdit>
#include <QStringListModel>

class QCompleter;
class QLabel;

namespace proofsheet {

/// The query as text. It filters as you type, completes, and underlines an error.
class QueryBox : public QLineEdit {
    Q_OBJECT
public:
    explicit QueryBox(Session& session);

signals:
    /// Enter or Esc: the user is done here.
    void finished();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void offerCompletions(bool evenWithoutWord);
    void insertCompletion(const QString& choice);
    void showError();
    void showSavedQueries();
    void suggestExample();

    Session& m_session;
    QStringListModel m_choices;
    QCompleter* m_completer;
    TextRange m_replaced;
    /// Floats below the box, so that nothing moves when it appears.
    QLabel* m_message = nullptr;
};

} // namespace proofsheet

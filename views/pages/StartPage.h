#pragma once

#include <QScrollArea>

class QBoxLayout;
class QLabel;

namespace proofsheet {

/// What the window shows without a dataset: ways to open one, and why the last try failed.
class StartPage : public QScrollArea {
    Q_OBJECT

public:
    struct Link {
        QString title;
        QString path;
    };

    StartPage(QAction* openFolder, QAction* openFile, const QStringList& formatTitles,
              const QList<Link>& samples);

    void setRecent(const QStringList& paths);
    /// The first line is the headline. An empty text clears it.
    void showProblem(const QString& text);

signals:
    void pathChosen(const QString& path);

private:
    void addLink(QBoxLayout& list, const Link& link, const QString& detail);

    QLabel* m_problem;
    QLabel* m_details;
    QBoxLayout* m_recent;
};

} // namespace proofsheet

#pragma once

#include "app/window/Notices.h"
#include "views/filters/FilterPanel.h"
#include "views/filters/QueryBox.h"
#include "views/pages/Pages.h"
#include "views/transforms/TransformsPanel.h"

#include <QMainWindow>
#include <QTabWidget>

namespace proofsheet {

/// What the window is made of, for the menus to act on. The window owns all of it.
struct Parts {
    QMainWindow& window;
    Session& session;
    Appearance& appearance;
    Opener& opener;
    Pages& pages;
    Notices& notices;
    QueryBox& queryBox;
    FilterPanel& filters;
    QTabWidget& panels;
    TransformsPanel& transforms;
};

/// A menu whose actions work anywhere in the window. Most of them need a dataset.
class WindowMenu : public QObject {
    Q_OBJECT

protected:
    WindowMenu(const Parts& parts, const QString& title);

    QAction* add(const QString& text, const QKeySequence& keys, const std::function<void()>& act,
                 QMenu* into = nullptr);
    QAction* addForDataset(const QString& text, const QKeySequence& keys, const std::function<void()>& act,
                           QMenu* into = nullptr);
    /// Asks where, and refuses a place inside the dataset.
    void save(const QString& title, const QString& suggestion,
              const std::function<void(const QString&)>& write);

    const Parts m_parts;
    QMenu* m_menu;
};

} // namespace proofsheet

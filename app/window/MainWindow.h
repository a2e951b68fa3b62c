#pragma once

#include "app/window/Opener.h"

#include <QMainWindow>

class QSplitter;
class QStackedWidget;
class QTabWidget;

namespace proofsheet {

class FileMenu;
class GoMenu;
class StartPage;
class TransformsPanel;
class ViewMenu;
struct Parts;

/// Lays out the views and connects them. What they do is theirs, the session's and the menus'.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;
    Q_DISABLE_COPY_MOVE(MainWindow)

    void open(const Request& request) { m_opener.open(request); }
    Session& session() { return m_session; }
    Pages& pages() { return *m_pages; }
    const Opener& opener() const { return m_opener; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void changeEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QTabWidget* makePanels(TransformsPanel* transforms);
    QWidget* makeTopBar(const Parts& parts, const GoMenu& go);
    void addMenusAndPages(const Parts& parts);
    void addHelpMenu();
    void followDataset();
    void showFailure(const Error& error);

    Session m_session;
    Appearance m_appearance;
    Pages* m_pages;
    Opener m_opener;
    QSplitter* m_splitter;
    QStackedWidget* m_stack;
    StartPage* m_start = nullptr;
    ViewMenu* m_viewMenu = nullptr;
};

} // namespace proofsheet

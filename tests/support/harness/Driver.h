#pragma once

#include "app/window/MainWindow.h"
#include "tests/support/harness/Suite.h"
#include "views/grid/GridView.h"
#include "views/pages/Pages.h"
#include "views/viewer/Viewer.h"

namespace proofsheet::test {

/// Runs the event loop until the condition holds, and throws after two minutes.
void waitUntil(const std::function<bool()>& holds);

/// The real window, worked as a user would: widgets are found by their accessible names.
class Driver {
public:
    explicit Driver(const Request& request = {}, QSize size = {1366, 768});
    explicit Driver(const QString& path) : Driver(Request{{path}}) {}

    MainWindow window;
    Session& session = window.session();
    Pages& pages = window.pages();

    template <class T = QWidget>
    T* find(const char* name) const
    {
        for (T* widget : window.findChildren<T*>()) {
            if (widget->accessibleName() == toText(name) && widget->isVisible())
                return widget;
        }
        return nullptr;
    }
    template <class T = QWidget>
    T& get(const char* name) const
    {
        waitUntil([&] { return find<T>(name); });
        return *find<T>(name);
    }
    GridView& grid() const { return get<GridView>(pages.view() == Pages::Objects ? "Objects" : "Images"); }

    /// Such as "Ctrl+F", or several with spaces between. They go where the keyboard is.
    void press(const char* keys);
    void type(const QString& text);
    void click(QWidget& widget, QPoint point = {});
    /// The row of a list that shows this text.
    void clickRow(const char* list, const char* text, int column = 0);
    void clickButton(const char* text);
    /// A menu's entry, by how its text starts.
    void trigger(const char* text);
    void drop(const QString& path);
    void search(const QString& query);
    /// Answers the file dialog that is open.
    void chooseFile(const QString& path);

    /// Until opening, filtering and checking have ended, and the grid is drawn.
    void settle();
    QString counts() const;
    QString query() const { return session.browser.filter().query; }
    QString currentName() const
    {
        return session.browser.dataset().samples.name.text(session.focus.sample());
    }
    /// All that visible labels and text sheets say.
    QString visibleText() const;
    void waitForText(const char* part) const;
};

} // namespace proofsheet::test

#include "app/window/Parts.h"

#include "app/window/Prompts.h"
#include "loaders/export/Output.h"

#include <QMenuBar>

namespace proofsheet {

WindowMenu::WindowMenu(const Parts& parts, const QString& title)
    : QObject(&parts.window), m_parts(parts), m_menu(parts.window.menuBar()->addMenu(title))
{}

QAction* WindowMenu::add(const QString& text, const QKeySequence& keys, const std::function<void()>& act,
                         QMenu* into)
{
    return (into ? into : m_menu)->addAction(text, keys, this, act);
}

QAction* WindowMenu::addForDataset(const QString& text, const QKeySequence& keys,
                                   const std::function<void()>& act, QMenu* into)
{
    QAction* action = add(text, keys, act, into);
    const Browser& browser = m_parts.session.browser;
    action->setEnabled(false);
    connect(&browser, &Browser::datasetChanged, action,
            [action, &browser] { action->setEnabled(browser.isOpen()); });
    return action;
}

void WindowMenu::save(const QString& title, const QString& suggestion,
                      const std::function<void(const QString&)>& write)
{
    askWhereToSave(&m_parts.window, title, safeName(suggestion), [this, write](const QString& path) {
        const Browser& browser = m_parts.session.browser;
        if (const Result<> outside =
                browser.isOpen() ? confirmOutsideDataset(path, browser.dataset()) : Result<>();
            !outside)
            return m_parts.notices.report(outside.error());
        write(path);
    });
}

} // namespace proofsheet

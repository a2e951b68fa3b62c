#include "app/window/GoMenu.h"

#include "app/window/Prompts.h"

#include <QMenu>

namespace proofsheet {

GoMenu::GoMenu(const Parts& parts) : WindowMenu(parts, u"&Go"_s)
{
    Browser& browser = parts.session.browser;
    back = add(u"&Back"_s, u"Alt+Left"_s, [&browser] { browser.goBack(); });
    forward = add(u"&Forward"_s, u"Alt+Right"_s, [&browser] { browser.goForward(); });
    back->setIcon(icon("left"));
    forward->setIcon(icon("right"));
    back->setToolTip(u"The previous filter (Alt+Left)"_s);
    forward->setToolTip(u"The next filter (Alt+Right)"_s);
    const auto followHistory = [this, &browser] {
        back->setEnabled(browser.canGoBack());
        forward->setEnabled(browser.canGoForward());
    };
    connect(&browser, &Browser::filterChanged, this, followHistory);
    followHistory();
    addForDataset(u"&Clear the Filter"_s, u"Ctrl+0"_s, [&browser] { browser.setFilter({}); });
    addForDataset(u"&Jump to…"_s, u"Ctrl+G"_s, [this] {
        askForText(&m_parts.window, u"Jump"_s,
                   phrase("A position from 1 to %1, or a share such as 50%:", m_parts.pages.itemCount()), {},
                   [this](const QString& target) { jump(target); });
    });

    m_menu->addSeparator();
    addForDataset(u"&Query Box"_s, {}, [&box = parts.queryBox] {
        box.setFocus();
        box.selectAll();
    })->setShortcuts({u"Ctrl+F"_s, u"/"_s, u"Ctrl+L"_s});
    addForDataset(u"&Pictures"_s, u"Alt+0"_s, [this] { m_parts.pages.setFocus(); });
    addForDataset(u"Fi&lters"_s, u"Alt+1"_s, [this] {
        emit filtersWanted();
        m_parts.filters.setFocus();
    });
    for (int tab = 0; tab < parts.panels.count(); ++tab) {
        addForDataset(parts.panels.tabText(tab), phrase("Alt+%1", tab + 2), [this, tab] {
            emit panelsWanted();
            m_parts.panels.setCurrentIndex(tab);
            m_parts.panels.currentWidget()->setFocus();
        });
    }
}

void GoMenu::jump(const QString& target)
{
    const double count = m_parts.pages.itemCount();
    bool isNumber = false;
    const double number = QString(target).remove(u',').remove(u'%').toDouble(&isNumber);
    if (isNumber && std::isfinite(number))
        m_parts.pages.goTo(
            int(std::clamp(target.endsWith(u'%') ? number / 100 * count : number - 1, 0.0, count)));
    m_parts.pages.setFocus();
}

} // namespace proofsheet

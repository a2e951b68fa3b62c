#include "app/window/ViewMenu.h"

#include "views/viewer/Viewer.h"

#include <QActionGroup>
#include <QMenu>

namespace proofsheet {

ViewMenu::ViewMenu(const Parts& parts) : WindowMenu(parts, u"&View"_s)
{
    addViews();
    m_menu->addSeparator();
    addLayers();
    m_menu->addSeparator();
    addZoom();
    addForDataset(u"&Roll Again"_s, Qt::Key_R, [this] { m_parts.session.previewer.rollAgain(); });
    m_menu->addSeparator();
    showsFilters = addPanelSwitch(u"Left Panel"_s, Qt::Key_F8, parts.filters);
    showsPanels = addPanelSwitch(u"Right Panel"_s, Qt::Key_F9, parts.panels);
    add(u"Full Screen"_s, Qt::Key_F11,
        [&window = parts.window] { window.setWindowState(window.windowState() ^ Qt::WindowFullScreen); });
    addThemes();
}

void ViewMenu::addViews()
{
    auto* group = new QActionGroup(this);
    for (const char* name : {"&Images", "&Objects", "&Table", "&Statistics", "&Evaluation"}) {
        const auto view = Pages::View(views.size());
        QAction* action = addForDataset(toText(name), phrase("Ctrl+%1", view + 1), [this, view] {
            m_parts.pages.setView(view);
            m_parts.pages.setFocus();
        });
        action->setCheckable(true);
        action->setToolTip(phrase("%1 (%2)", action->iconText(), action->shortcut().toString()));
        views.append(group->addAction(action));
    }
    connect(&m_parts.pages, &Pages::viewChanged, this,
            [this] { views[m_parts.pages.view()]->setChecked(true); });
}

void ViewMenu::addLayers()
{
    Appearance& appearance = m_parts.appearance;
    struct Switch {
        const char* text;
        Qt::Key key;
        Layer layer;
    };
    for (const Switch& entry : {Switch{"&Boxes", Qt::Key_B, Layer::Boxes},
                                {"&Masks", Qt::Key_M, Layer::Masks},
                                {"&Class Masks", Qt::Key_C, Layer::ClassMasks},
                                {"Key&points", Qt::Key_P, Layer::Keypoints},
                                {"&Labels", Qt::Key_L, Layer::Labels},
                                {"&Attributes", Qt::Key_A, Layer::Attributes},
                                {"Pre&dictions", Qt::Key_D, Layer::Predictions}}) {
        QAction* action = add(toText(entry.text), entry.key, [&appearance, layer = entry.layer] {
            appearance.edit([layer](Appearance::Values& values) { values.layers ^= layer; });
        });
        action->setCheckable(true);
        action->setChecked(appearance.values().layers.testFlag(entry.layer));
    }
    QAction* hides = add(u"&Hide Objects That Do Not Match"_s, Qt::Key_H, [&appearance] {
        appearance.edit([](Appearance::Values& values) { values.hidesOthers = !values.hidesOthers; });
    });
    hides->setCheckable(true);
    hides->setChecked(appearance.values().hidesOthers);
    connect(&appearance, &Appearance::changed, hides,
            [hides, &appearance] { hides->setChecked(appearance.values().hidesOthers); });
}

void ViewMenu::addZoom()
{
    Pages& pages = m_parts.pages;
    const auto zoom = [this, &pages](double factor) {
        return [this, &pages, factor] {
            if (pages.isViewing())
                return pages.viewer().canvas().zoomBy(factor * factor);
            m_parts.appearance.edit([factor](Appearance::Values& values) {
                values.cellSize = int(std::lround(values.cellSize * factor));
            });
        };
    };
    addForDataset(u"Zoom In"_s, {}, zoom(1.2))->setShortcuts({u"Ctrl++"_s, u"Ctrl+="_s, u"+"_s, u"="_s});
    addForDataset(u"Zoom Out"_s, {}, zoom(1 / 1.2))->setShortcuts({u"Ctrl+-"_s, u"-"_s});
    QAction* fit = add(u"Fit"_s, Qt::Key_0, [&pages] { pages.viewer().canvas().fit(); });
    QAction* actual =
        add(u"Actual Size"_s, Qt::Key_1, [&pages] { pages.viewer().canvas().showActualSize(); });
    for (QAction* action : {fit, actual}) {
        action->setEnabled(false);
        connect(&pages, &Pages::viewChanged, action,
                [action, &pages] { action->setEnabled(pages.isViewing()); });
    }
}

QAction* ViewMenu::addPanelSwitch(const QString& text, const QKeySequence& keys, QWidget& panel)
{
    QAction* action = m_menu->addAction(text, keys);
    action->setCheckable(true);
    action->setChecked(true);
    connect(action, &QAction::toggled, &panel, &QWidget::setVisible);
    return action;
}

void ViewMenu::addThemes()
{
    QMenu* menu = m_menu->addMenu(u"Theme"_s);
    auto* group = new QActionGroup(this);
    for (const auto& [text, choice] :
         {std::pair(u"&System"_s, Theme::System), {u"&Light"_s, Theme::Light}, {u"&Dark"_s, Theme::Dark}}) {
        QAction* action = add(
            text, {},
            [theme = choice] {
                Settings().setTheme(theme);
                applyTheme(theme);
            },
            menu);
        action->setCheckable(true);
        group->addAction(action)->setChecked(Settings().theme() == choice);
    }
}

} // namespace proofsheet

#pragma once

#include "app/window/Parts.h"

namespace proofsheet {

/// Which view, which layers, how large, and in which theme.
class ViewMenu : public WindowMenu {
    Q_OBJECT

public:
    explicit ViewMenu(const Parts& parts);

    /// In the order of Pages::View.
    QList<QAction*> views;
    QAction* showsFilters = nullptr;
    QAction* showsPanels = nullptr;

private:
    void addViews();
    void addLayers();
    void addZoom();
    void addThemes();
    QAction* addPanelSwitch(const QString& text, const QKeySequence& keys, QWidget& panel);
};

} // namespace proofsheet

#pragma once

#include "app/window/Parts.h"

namespace proofsheet {

/// Tags, with undo, and copying from the current sample.
class EditMenu : public WindowMenu {
    Q_OBJECT

public:
    explicit EditMenu(const Parts& parts);

    /// Those that are about the chosen items, for a context menu.
    const QList<QAction*>& itemActions() const { return m_itemActions; }

private:
    void addTagActions();
    void addCopyActions();
    void showUnmatchedTags();

    QList<QAction*> m_itemActions;
};

} // namespace proofsheet

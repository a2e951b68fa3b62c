#pragma once

#include "app/window/Parts.h"

namespace proofsheet {

/// Moving through filters, through the items, and between the parts of the window.
class GoMenu : public WindowMenu {
    Q_OBJECT

public:
    explicit GoMenu(const Parts& parts);

    QAction* back = nullptr;
    QAction* forward = nullptr;

signals:
    /// Before the keyboard goes to a panel that may be hidden.
    void filtersWanted();
    void panelsWanted();

private:
    void jump(const QString& target);
};

} // namespace proofsheet

#pragma once

class QMainWindow;

namespace proofsheet {

/// Every shortcut of the window's menus, and the keys that the grid and the viewer take themselves.
void showShortcutSheet(QMainWindow& window);

} // namespace proofsheet

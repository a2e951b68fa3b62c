#pragma once

#include <QColor>
#include <QIcon>
#include <QPalette>

namespace proofsheet {

enum class Theme { System, Light, Dark };

/// For the whole application. System is light or dark as the desktop's palette was at the start.
void applyTheme(Theme theme);

/// For text that matters less, and for lines between things.
QColor quietText(const QPalette& palette);
QColor hairline(const QPalette& palette);

/// One of the bundled line icons, in the colour of the text around it.
QIcon icon(const char* name);
QIcon applicationIcon();

} // namespace proofsheet

#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

/// Small builders that keep layout code short and text from a dataset plain.
namespace proofsheet {

/// Each has a rule in the style sheet.
enum class TextRole { Plain, Quiet, Heading, Title, Error };

/// Never guesses that its text is rich.
QLabel* plainLabel(const QString& text = {}, TextRole role = TextRole::Plain);
QLabel* wrappingLabel(const QString& text = {}, TextRole role = TextRole::Plain);
/// Shows the label only when there is something to say.
void showText(QLabel* label, const QString& text);

/// Qt takes a tooltip that looks like HTML for HTML.
QString plainToolTip(const QString& text);
/// For menus, buttons and tabs, where & marks a shortcut.
QString withoutMnemonic(QString text);

/// `name` is also its tooltip and its accessible name.
QToolButton* iconButton(const char* iconName, const QString& name);
QToolButton* textButton(const QString& text);
QToolButton* actionButton(QAction* action);

/// A widget, a layout, or with nullptr a stretch.
struct LayoutItem {
    LayoutItem(QWidget* item, int share = 0) : widget(item), stretch(share) {} // NOLINT(*-explicit-*)
    LayoutItem(QLayout* item, int share = 0) : layout(item), stretch(share) {} // NOLINT(*-explicit-*)
    LayoutItem(std::nullptr_t) : stretch(1) {}                                 // NOLINT(*-explicit-*)

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 0;
};

QBoxLayout* row(std::initializer_list<LayoutItem> items, QMargins margins = {}, int spacing = 6);
QBoxLayout* column(std::initializer_list<LayoutItem> items, QMargins margins = {}, int spacing = 6);
/// Deletes the layout's widgets once control is back in the event loop.
void clearLayout(QLayout* layout);

constexpr QMargins panelMargins(10, 10, 10, 10);

/// A disc of this colour, as an icon.
QIcon swatch(const QColor& colour);

} // namespace proofsheet

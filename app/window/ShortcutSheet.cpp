#include "app/window/ShortcutSheet.h"

#include "model/base/Phrase.h"
#include "views/common/Widgets.h"

#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>

namespace proofsheet {
namespace {

using Shortcuts = QList<std::pair<QString, QString>>;

Shortcuts shortcutsIn(const QMenu& menu)
{
    Shortcuts shortcuts;
    for (const QAction* action : menu.actions()) {
        if (action->menu())
            shortcuts += shortcutsIn(*action->menu());
        else if (!action->shortcut().isEmpty())
            shortcuts.append(
                {action->shortcut().toString(QKeySequence::NativeText), action->iconText().remove(u'…')});
    }
    return shortcuts;
}

} // namespace

void showShortcutSheet(QMainWindow& window)
{
    QList<std::pair<QString, Shortcuts>> groups;
    for (const QAction* title : window.menuBar()->actions())
        groups.append({title->iconText(), shortcutsIn(*title->menu())});
    groups.append({u"Grid"_s,
                   {{u"Enter"_s, u"Open the viewer"_s},
                    {u"Shift+arrows"_s, u"Select a range"_s},
                    {u"Ctrl+A"_s, u"Select all"_s},
                    {u"Ctrl+wheel"_s, u"Change the cell size"_s}}});
    groups.append({u"Viewer"_s,
                   {{u"Left, Right"_s, u"Previous, next"_s},
                    {u"Up, Down"_s, u"Select an object"_s},
                    {u"Enter"_s, u"Zoom on the object"_s},
                    {u"Shift+arrows"_s, u"Pan"_s},
                    {u"Esc"_s, u"Back to the grid"_s}}});

    const std::array columns{new QFormLayout, new QFormLayout, new QFormLayout};
    for (const auto& [title, shortcuts] : std::as_const(groups)) {
        QFormLayout* form = *std::ranges::min_element(columns, {}, &QFormLayout::rowCount);
        QLabel* heading = plainLabel(title, TextRole::Heading);
        heading->setContentsMargins(0, form->rowCount() > 0 ? 10 : 0, 0, 0);
        form->setVerticalSpacing(3);
        form->setHorizontalSpacing(14);
        form->addRow(heading);
        for (const auto& [keys, meaning] : shortcuts)
            form->addRow(plainLabel(keys, TextRole::Quiet), plainLabel(meaning));
    }
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(u"Keyboard Shortcuts"_s);
    dialog->setLayout(row({columns[0], columns[1], columns[2]}, {24, 18, 24, 22}, 36));
    dialog->show();
}

} // namespace proofsheet

#include "app/window/EditMenu.h"

#include "app/window/Prompts.h"
#include "model/files/Path.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QMenu>

namespace proofsheet {

EditMenu::EditMenu(const Parts& parts) : WindowMenu(parts, u"&Edit"_s)
{
    Reviewer& reviewer = parts.session.reviewer;
    QAction* undo = reviewer.undoStack().createUndoAction(this, u"&Undo"_s);
    QAction* redo = reviewer.undoStack().createRedoAction(this, u"&Redo"_s);
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({u"Ctrl+Shift+Z"_s, u"Ctrl+Y"_s});
    m_menu->addActions({undo, redo});
    m_menu->addSeparator();
    addTagActions();
    m_menu->addSeparator();
    addCopyActions();
    m_itemActions = m_menu->actions().mid(3);

    m_menu->addSeparator();
    addForDataset(u"&Import Tags…"_s, {}, [this, &reviewer] {
        askForFile(&m_parts.window, u"Import Tags"_s, u"Tags (*.json)"_s,
                   [&reviewer](const QString& path) { reviewer.importFrom(path); });
    });
    addForDataset(u"&Export Tags…"_s, {}, [this, &reviewer] {
        save(u"Export Tags"_s, u"tags.json"_s, [&reviewer](const QString& path) { reviewer.exportTo(path); });
    });
    addForDataset(u"Tags That No Longer &Match"_s, {}, [this] { showUnmatchedTags(); });
}

void EditMenu::addTagActions()
{
    const auto toggle = [this](const QString& tag) {
        m_parts.session.reviewer.toggle(tag, m_parts.pages.chosenRows());
    };
    addForDataset(u"&Keep"_s, Qt::Key_K, [toggle] { toggle(keepTag()); });
    addForDataset(u"Re&ject"_s, Qt::Key_X, [toggle] { toggle(rejectTag()); });
    addForDataset(u"&Tag…"_s, Qt::Key_T, [this, toggle] {
        const std::shared_ptr<const Tags>& tags = m_parts.session.browser.snapshot().tags;
        askForText(&m_parts.window, u"Tag"_s, u"Give this tag, or take it away if all have it:"_s,
                   tags ? tags->names() : QStringList(), toggle);
    });
}

void EditMenu::addCopyActions()
{
    const Session& session = m_parts.session;
    const auto withScene = [&session](const std::function<void(const Scene&)>& use) {
        return [&session, use] {
            if (const ViewedScenePtr viewed = session.focus.scene();
                viewed && !viewed->scene.imagePath.isEmpty())
                use(viewed->scene);
        };
    };
    addForDataset(u"Copy &Name"_s, QKeySequence::Copy, [this, &session] {
        const MarkedRows rows = m_parts.pages.chosenRows();
        const SampleTable& samples = session.browser.dataset().samples;
        QStringList names;
        for (const Row sample : rows.samples)
            names.append(samples.name.text(sample));
        for (const Row object : rows.objects)
            names.append(samples.name.text(session.browser.snapshot().object(object).sample()));
        names.removeDuplicates();
        QGuiApplication::clipboard()->setText(names.join(u'\n'));
    });
    addForDataset(u"Copy &Path"_s, u"Ctrl+Shift+C"_s, withScene([](const Scene& scene) {
                      QGuiApplication::clipboard()->setText(scene.imagePath);
                  }));
    addForDataset(u"&Copy Image"_s, {}, withScene([](const Scene& scene) {
                      QGuiApplication::clipboard()->setImage(scene.pixels);
                  }));
    addForDataset(u"Open Its &Folder"_s, {}, withScene([](const Scene& scene) {
                      QDesktopServices::openUrl(
                          QUrl::fromLocalFile(path::parent(scene.imagePath.section(u".zip/"_s, 0, 0))));
                  }));
}

void EditMenu::showUnmatchedTags()
{
    constexpr size_t mostLines = 2000;
    const std::shared_ptr<const Tags>& tags = m_parts.session.browser.snapshot().tags;
    if (!tags || tags->unmatched.empty())
        return showMessage(&m_parts.window, u"Tags"_s,
                           u"Every stored tag matches an image or an object of this dataset."_s);
    QStringList lines{phrase("%1 cannot be placed in the dataset as it is now, and will stay stored.\n",
                             counted(std::ssize(tags->unmatched), "tag"))};
    for (const auto& [tag, target] :
         std::span(tags->unmatched).first(std::min(mostLines, tags->unmatched.size())))
        lines.append(phrase("%1: %2", tag, target.text()));
    showMessage(&m_parts.window, u"Tags"_s, lines.join(u'\n'));
}

} // namespace proofsheet

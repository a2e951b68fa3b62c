#include "app/window/FileMenu.h"

#include "app/export/ExportDialog.h"
#include "app/window/Prompts.h"
#include "model/files/UserFiles.h"
#include "model/images/Encode.h"
#include "model/images/ImageFinder.h"
#include "model/transforms/PipelineFile.h"
#include "views/common/Widgets.h"
#include "views/findings/FindingsReport.h"

#include <QMenu>

namespace proofsheet {

FileMenu::FileMenu(const Parts& parts) : WindowMenu(parts, u"&File"_s)
{
    QWidget* window = &parts.window;
    Opener& opener = parts.opener;
    const auto take = [&opener](const QString& path) { opener.take(path); };
    const auto predict = [&opener](const QString& path) { opener.loadPredictions(path); };

    openFolder =
        add(u"&Open Folder…"_s, QKeySequence::Open, [=] { askForFolder(window, u"Open a Dataset"_s, take); });
    openFile = add(u"Open &File…"_s, u"Ctrl+Shift+O"_s, [=] {
        askForFile(window, u"Open an Annotation File or an Archive"_s,
                   u"Annotations (*.json *.xml *.txt *.csv *.yaml *.yml *.data *.roidb *.zip)"_s, take);
    });
    openFolder->setIconText(u"Open Folder"_s);
    openFile->setIconText(u"Open File"_s);
    QMenu* recent = m_menu->addMenu(u"Open &Recent"_s);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });
    addForDataset(u"Re&load"_s, Qt::Key_F5, [&opener] { opener.reload(); });
    addReadingOptions();
    addForDataset(u"&Details"_s, u"Ctrl+I"_s, [this] { showDetails(); });

    m_menu->addSeparator();
    addForDataset(u"Load &Predictions…"_s, u"Ctrl+P"_s,
                  [=] { askForFile(window, u"Load COCO Results"_s, u"COCO results (*.json)"_s, predict); });
    addForDataset(u"Load &YOLO Predictions…"_s, {},
                  [=] { askForFolder(window, u"Load a Folder of YOLO Predictions"_s, predict); });

    m_menu->addSeparator();
    exportSelection = addForDataset(u"&Export…"_s, u"Ctrl+E"_s, [this] { showExportDialog(); });
    saveView = addForDataset(u"&Save View as PNG…"_s, QKeySequence::Save,
                             [this] { savePicture(m_parts.pages.picture(), u"view"_s); });
    addForDataset(u"Save Findings as &HTML…"_s, {}, [this] {
        save(u"Save the Findings"_s, u"findings.html"_s, [this](const QString& path) {
            write(path, [snapshot = m_parts.session.browser.snapshot()]() -> Result<QByteArray> {
                if (!snapshot.findings)
                    return fail(u"The checks have not finished yet."_s);
                return findingsReport(*snapshot.findings, snapshot);
            });
        });
    });
    addPipelineActions();

    m_menu->addSeparator();
    addForDataset(u"&Close"_s, u"Ctrl+W"_s, [&opener] { opener.close(); });
    add(u"&Quit"_s, u"Ctrl+Q"_s, [window] { window->close(); });
    connect(&parts.pages, &Pages::saveRequested, this, &FileMenu::savePicture);
}

void FileMenu::listRecent(QMenu& menu)
{
    menu.clear();
    for (const QString& path : Settings().recentPaths())
        menu.addAction(withoutMnemonic(path), this, [this, path] { m_parts.opener.open({{path}}); });
    const bool isEmpty = menu.isEmpty();
    menu.addSeparator();
    menu.addAction(u"Clear the List"_s, this, [] { Settings().clearRecentPaths(); })->setDisabled(isEmpty);
}

void FileMenu::addReadingOptions()
{
    Opener& opener = m_parts.opener;
    QMenu* menu = m_menu->addMenu(u"Read &As"_s);
    QAction* findImages = addForDataset(
        u"Find the Images…"_s, {},
        [this, &opener] {
            askForFolder(&m_parts.window, u"Where Are the Images?"_s, [&opener](const QString& folder) {
                opener.reopenWith([&](OpenOptions& options) { options.imageRoot = folder; });
            });
        },
        menu);
    connect(&m_parts.notices, &Notices::imageFolderWanted, findImages, &QAction::trigger);

    // A switch is on when setting it would change nothing.
    const auto addSwitch = [&](const QString& text, const char* format,
                               const std::function<void(OpenOptions&, bool)>& set) {
        QAction* action = menu->addAction(text, this, [&opener, set](bool isOn) {
            opener.reopenWith([&](OpenOptions& options) { set(options, isOn); });
        });
        action->setCheckable(true);
        connect(menu, &QMenu::aboutToShow, action, [&opener, action, format, set] {
            OpenOptions options = opener.opened().options;
            set(options, true);
            action->setChecked(options == opener.opened().options);
            action->setVisible(opener.opened().dataset
                               && (!format || opener.opened().dataset->format == toText(format)));
        });
    };
    addSwitch(u"The Other EXIF Orientation"_s, nullptr,
              [](OpenOptions& options, bool isOn) { options.switchesExifFrame = isOn; });
    addSwitch(u"Classes Numbered from 1"_s, nullptr,
              [](OpenOptions& options, bool isOn) { options.withBackground = isOn; });
    for (const int origin : {0, 1})
        addSwitch(phrase("Pixels Numbered from %1", origin), "voc",
                  [origin](OpenOptions& options, bool isOn) {
                      options.vocOrigin = isOn ? std::optional(origin) : std::nullopt;
                  });
    using enum OpenOptions::CelebaImages;
    for (const auto& [text, images] :
         {std::pair(u"Aligned Images"_s, Aligned), {u"In-the-Wild Images"_s, Wild}})
        addSwitch(text, "celeba", [set = images](OpenOptions& options, bool isOn) {
            options.celebaImages = isOn ? set : Automatic;
        });
}

void FileMenu::addPipelineActions()
{
    Previewer& previewer = m_parts.session.previewer;
    QMenu& menu = m_parts.transforms.moreMenu();
    menu.addSeparator();
    add(
        u"Save Pipeline…"_s, {},
        [this, &previewer] {
            save(u"Save the Pipeline"_s, u"pipeline.json"_s, [this, &previewer](const QString& path) {
                write(path, [pipeline = previewer.transform().pipeline] { return pipelineToJson(pipeline); });
            });
        },
        &menu);
    add(
        u"Load Pipeline…"_s, {},
        [this, &previewer] {
            askForFile(&m_parts.window, u"Load a Pipeline"_s, u"Pipelines (*.json)"_s,
                       [this, &previewer](const QString& path) {
                           const Result<Pipeline> pipeline = loadPipeline(path);
                           pipeline ? previewer.setPipeline(*pipeline)
                                    : m_parts.notices.report(pipeline.error());
                       });
        },
        &menu);
}

void FileMenu::showExportDialog()
{
    const Browser& browser = m_parts.session.browser;
    // A tag or a key that was pressed a moment ago may still be changing the selection.
    if (browser.isBusy())
        return QTimer::singleShot(10, this, &FileMenu::showExportDialog);
    if (!browser.isOpen())
        return;
    Request request = m_parts.opener.currentRequest();
    // What the user exports is the reading that they see.
    if (m_parts.opener.opened().hasUnsettledRivals())
        request.open.reading = 1;
    const MarkedRows chosen = m_parts.pages.chosenRows();
    auto* dialog = new ExportDialog({request, browser.shown(), chosen, m_parts.session.previewer.transform()},
                                    &m_parts.window);
    // Building it and showing it together would take longer than a frame.
    QTimer::singleShot(0, dialog, &QDialog::open);
}

void FileMenu::showDetails()
{
    const Opened& opened = m_parts.opener.opened();
    const Dataset& dataset = *opened.dataset;
    QStringList lines{dataset.root, opened.readings[opened.chosenReading()],
                      phrase("%1, %2, %3", counted(dataset.samples.size(), "sample"),
                             counted(dataset.objects.size(), "object"),
                             counted(std::ssize(dataset.categories), "class"))};
    for (const ImageFolder& folder : dataset.images->folders()) {
        if (!folder.path.isEmpty())
            lines.append(u"Images: "_s + folder.path);
    }
    lines.removeDuplicates();
    showMessage(&m_parts.window, u"Details"_s, (lines + QStringList{QString()} + dataset.notes).join(u'\n'));
}

void FileMenu::savePicture(const QImage& image, const QString& name)
{
    save(u"Save as PNG"_s, name + u".png"_s,
         [this, image](const QString& path) { write(path, [image] { return encodePng(image); }); });
}

void FileMenu::write(const QString& path, const std::function<Result<QByteArray>()>& content)
{
    m_writer.start([this, path, content] {
        if (const Result<> written =
                content().and_then([&](const QByteArray& bytes) { return writeAtomically(path, bytes); });
            !written)
            m_inbox.post([this, error = written.error()] { m_parts.notices.report(error); });
    });
}

} // namespace proofsheet

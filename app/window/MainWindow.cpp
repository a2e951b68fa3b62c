#include "app/window/MainWindow.h"

#include "app/window/EditMenu.h"
#include "app/window/FileMenu.h"
#include "app/window/GoMenu.h"
#include "app/window/Prompts.h"
#include "app/window/ShortcutSheet.h"
#include "app/window/StatusBar.h"
#include "app/window/ViewMenu.h"
#include "loaders/Format.h"
#include "model/files/Path.h"
#include "views/common/Widgets.h"
#include "views/filters/SortControl.h"
#include "views/filters/SplitBar.h"
#include "views/findings/FindingsPanel.h"
#include "views/inspector/Inspector.h"
#include "views/overlay/Colours.h"
#include "views/pages/StartPage.h"
#include "views/predictions/PredictionBar.h"
#include "views/viewer/Viewer.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSplitter>

namespace proofsheet {
namespace {

/// Beside the program in a build folder, and under share/ once it is installed.
QList<StartPage::Link> bundledSamples()
{
    for (const char* place : {"/samples", "/../share/proofsheet/samples"}) {
        if (const QDir folder(QCoreApplication::applicationDirPath() + toText(place)); folder.exists())
            return {{u"Park scenes (COCO)"_s, folder.canonicalPath() + u"/coco"_s},
                    {u"Park scenes (VOC)"_s, folder.canonicalPath() + u"/voc"_s},
                    {u"Faces (CelebA)"_s, folder.canonicalPath() + u"/celeba"_s}};
    }
    return {};
}

QString droppedPath(const QDropEvent& event)
{
    return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow()
    : m_pages(new Pages(m_session, m_appearance)),
      m_opener(m_session, *m_pages),
      m_splitter(new QSplitter),
      m_stack(new QStackedWidget)
{
    const Settings settings;
    m_appearance.edit([&](Appearance::Values& values) { values = settings.appearance(); });
    m_session.checker.setSettings(settings.checks());

    auto* transforms = new TransformsPanel(m_session);
    const Parts parts{*this,
                      m_session,
                      m_appearance,
                      m_opener,
                      *m_pages,
                      *new Notices(m_session, m_opener),
                      *new QueryBox(m_session),
                      *new FilterPanel(m_session.browser, m_appearance),
                      *makePanels(transforms),
                      *transforms};
    auto* predictions = new PredictionBar(m_session);
    connect(predictions, &PredictionBar::outcomeChosen, this, [this] {
        if (m_pages->view() != Pages::Evaluation)
            return;
        m_session.browser.setFilter({m_session.browser.filter().query, u"score"_s, true});
        m_pages->setView(Pages::Objects);
    });
    auto* middle = new QWidget;
    middle->setLayout(column({&parts.notices, predictions, {m_pages, 1}}, {}, 0));
    for (QWidget* part : std::initializer_list<QWidget*>{&parts.filters, middle, &parts.panels})
        m_splitter->addWidget(part);
    m_splitter->setHandleWidth(1);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setSizes({224, 800, 304});
    addMenusAndPages(parts);
    setCentralWidget(m_stack);
    setStatusBar(new StatusBar(m_session, m_appearance, *m_pages));
    setAcceptDrops(true);

    connect(&m_session.browser, &Browser::datasetChanged, this, &MainWindow::followDataset);
    connect(&m_session.checker, &Checker::settingsChanged, this,
            [this] { Settings().setChecks(m_session.checker.settings()); });
    connect(&m_opener, &Opener::failed, this, &MainWindow::showFailure);
    connect(&m_opener, &Opener::started, this, [this] { m_start->showProblem({}); });
    // The first paint loads fonts, icons and plugins. It is rehearsed while the first dataset loads.
    connect(
        &m_opener, &Opener::started, this, [this] { m_stack->widget(1)->grab(); },
        Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
    connect(m_start, &StartPage::pathChosen, this, [this](const QString& path) { open({{path}}); });
    connect(m_pages, &Pages::sourceChanged, &parts.notices, &Notices::report);
    connect(&parts.queryBox, &QueryBox::finished, m_pages, qOverload<>(&QWidget::setFocus));

    const Settings::Layout layout = settings.layout();
    if (const QSize usual(1440, 900); !restoreGeometry(layout.geometry)) {
        resize(usual.boundedTo(screen()->availableSize()));
        setWindowState(size() == usual ? Qt::WindowNoState : Qt::WindowMaximized);
    }
    m_splitter->restoreState(layout.splitter);
    m_viewMenu->showsFilters->setChecked(layout.showsFilters);
    m_viewMenu->showsPanels->setChecked(layout.showsPanels);
    followDataset();
}

/// The views refer to the session, and as children they would outlive it.
MainWindow::~MainWindow()
{
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    qDeleteAll(findChildren<WindowMenu*>(Qt::FindDirectChildrenOnly));
    delete statusBar();
    delete m_stack;
}

QTabWidget* MainWindow::makePanels(TransformsPanel* transforms)
{
    auto* inspector = new Inspector(m_session);
    auto* findings = new FindingsPanel(m_session);
    auto* panels = new QTabWidget;
    panels->setAccessibleName(u"Panels"_s);
    panels->setUsesScrollButtons(false);
    panels->addTab(inspector, u"Inspector"_s);
    panels->addTab(findings, u"Findings"_s);
    panels->addTab(transforms, u"Transforms"_s);

    connect(inspector, &Inspector::objectActivated, this, [this] {
        m_pages->openViewer();
        m_pages->viewer().zoomOnSelectedObject();
    });
    connect(findings, &FindingsPanel::placeRequested, m_pages, &Pages::showPlace);
    connect(findings, &FindingsPanel::picturesRequested, this, [this] {
        m_pages->setView(!m_session.browser.dataset().expectsImages ? Pages::Table
                         : m_pages->view() == Pages::Objects        ? Pages::Objects
                                                                    : Pages::Images);
    });
    connect(transforms, &TransformsPanel::objectsRequested, this,
            [this] { m_pages->setView(Pages::Objects); });
    const auto markFindings = [this, panels] {
        const std::shared_ptr<const Findings>& found = m_session.browser.snapshot().findings;
        const bool isMarked =
            found && !found->groups().empty() && found->groups().front()->check->severity > Severity::Info;
        panels->setTabIcon(1, isMarked ? swatch(severityColour(found->groups().front()->check->severity))
                                       : QIcon());
        panels->setTabToolTip(1, found ? found->summary() : QString());
    };
    connect(&m_session.browser, &Browser::datasetChanged, panels, markFindings);
    connect(&m_session.browser, &Browser::snapshotChanged, panels, markFindings);
    return panels;
}

QWidget* MainWindow::makeTopBar(const Parts& parts, const GoMenu& go)
{
    auto* views = new QFrame;
    views->setObjectName(u"segments"_s);
    views->setAccessibleName(u"Views"_s);
    views->setLayout(row({}, {2, 2, 2, 2}, 1));
    for (QAction* action : std::as_const(m_viewMenu->views))
        views->layout()->addWidget(actionButton(action));
    QWidget* evaluation = views->layout()->itemAt(Pages::Evaluation)->widget();
    const auto offerEvaluation = [this, evaluation] {
        evaluation->setVisible(m_session.browser.snapshot().predictions
                               || m_pages->view() == Pages::Evaluation);
    };
    connect(&m_session.browser, &Browser::shownChanged, evaluation, offerEvaluation);
    connect(m_pages, &Pages::viewChanged, evaluation, offerEvaluation);

    auto* bar = new QFrame;
    bar->setObjectName(u"bar"_s);
    bar->setLayout(row({row({actionButton(go.back), actionButton(go.forward)}, {}, 0),
                        new SplitBar(m_session.browser),
                        {&parts.queryBox, 1},
                        new SortControl(m_session.browser),
                        views},
                       {6, 4, 8, 7}, 8));
    return bar;
}

void MainWindow::addMenusAndPages(const Parts& parts)
{
    auto* file = new FileMenu(parts);
    auto* edit = new EditMenu(parts);
    m_viewMenu = new ViewMenu(parts);
    auto* go = new GoMenu(parts);
    addHelpMenu();
    connect(go, &GoMenu::filtersWanted, this, [this] { m_viewMenu->showsFilters->setChecked(true); });
    connect(go, &GoMenu::panelsWanted, this, [this] { m_viewMenu->showsPanels->setChecked(true); });

    auto* itemMenu = new QMenu(this);
    itemMenu->addActions(edit->itemActions());
    itemMenu->addSeparator();
    itemMenu->addActions({file->saveView, file->exportSelection});
    connect(m_pages, &Pages::menuRequested, itemMenu,
            [itemMenu](QPoint position) { itemMenu->popup(position); });

    QStringList titles;
    for (const Format* format : formats())
        titles.append(toText(format->title).replace(u' ', QChar::Nbsp));
    m_start = new StartPage(file->openFolder, file->openFile, titles, bundledSamples());
    auto* browsing = new QWidget;
    browsing->setLayout(column({makeTopBar(parts, *go), {m_splitter, 1}}, {}, 0));
    m_stack->addWidget(m_start);
    m_stack->addWidget(browsing);
}

void MainWindow::addHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(u"&Help"_s);
    menu->addAction(u"&Keyboard Shortcuts"_s, this, [this] { showShortcutSheet(*this); })
        ->setShortcuts({Qt::Key_F1, u"?"_s});
    menu->addAction(u"&Query Examples"_s, this, [this] {
        showMessage(
            this, u"Query Examples"_s,
            u"Smiling and not Eyeglasses and split = val\nclass = person and area < 1024 and not crowd\n"
            "any(class = dog) and count(class = person) >= 3\nname ~ \"2008_\" or caption ~ giraffe or class "
            "in (cat, \"traffic light\")\n"
            "objects = 0 or finding = box-outside or tag = reject\nclass = dog and match = fp and score > "
            "0.8\n\n"
            "One bare word searches the file names. Ctrl+Space lists what fits at the cursor."_s);
    });
    menu->addAction(u"&About"_s, this, [this] {
        showMessage(this, u"About"_s,
                    phrase("Proofsheet %1, a browser for computer-vision datasets.\nBuilt on Qt %2.",
                           QCoreApplication::applicationVersion(), qVersion()));
    });
}

void MainWindow::followDataset()
{
    const bool isOpen = m_session.browser.isOpen();
    // Qt takes "[*]" in a title for a placeholder.
    setWindowTitle(isOpen ? printable(path::fileName(m_opener.opened().options.path).toString())
                                .replace(u"[*]"_s, u"[*][*]"_s)
                          : QString());
    if (!isOpen)
        m_start->setRecent(Settings().recentPaths());
    m_stack->setCurrentIndex(isOpen ? 1 : 0);
    isOpen ? m_pages->setFocus() : m_start->setFocus();
}

void MainWindow::showFailure(const Error& error)
{
    if (m_session.browser.isOpen())
        showMessage(this, u"Could Not Open"_s, error.text());
    else
        m_start->showProblem(error.text());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_session.reviewer.hasUnsavedChanges())
        m_session.reviewer.synchronise();
    if (m_session.reviewer.hasUnsavedChanges()
        && QMessageBox::warning(this, u"Unsaved Tags"_s,
                                u"The latest tags could not be saved. Close all the same?"_s,
                                QMessageBox::Close | QMessageBox::Cancel, QMessageBox::Cancel)
               == QMessageBox::Cancel)
        return event->ignore();
    m_opener.rememberVisit();
    Settings settings;
    settings.setAppearance(m_appearance.values());
    settings.setLayout({saveGeometry(), m_splitter->saveState(), m_viewMenu->showsFilters->isChecked(),
                        m_viewMenu->showsPanels->isChecked()});
}

/// A shell or another window may have tagged in the meantime.
void MainWindow::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::ActivationChange && isActiveWindow())
        m_session.reviewer.synchronise();
    QMainWindow::changeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    // Never as a move, which would have the source delete the dataset.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!droppedPath(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    m_opener.take(droppedPath(*event));
}

} // namespace proofsheet

#include "views/inspector/Inspector.h"

#include "views/common/Widgets.h"
#include "views/inspector/SampleFacts.h"

#include <QAbstractTextDocumentLayout>
#include <QHeaderView>
#include <QTextBrowser>
#include <QTreeView>

namespace proofsheet {
namespace {

void setSheet(QTextBrowser* sheet, const QString& html)
{
    // Setting the same text again would lose the scroll position and the selection.
    if (sheet->property("shownHtml").toString() == html)
        return;
    sheet->setProperty("shownHtml", html);
    sheet->setHtml(html);
}

} // namespace

Inspector::Inspector(Session& session)
    : m_session(session),
      m_objects(session),
      m_sampleFacts(makeSheet(u"About the image"_s)),
      m_objectFacts(makeSheet(u"About the object"_s)),
      m_heading(plainLabel({}, TextRole::Heading)),
      m_list(new QTreeView)
{
    m_heading->setContentsMargins(10, 0, 10, 0);
    m_list->setAccessibleName(u"Objects in the image"_s);
    m_list->setProperty("role", u"panel"_s);
    setFocusProxy(m_list);
    m_list->setModel(&m_objects);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setHeaderHidden(true);
    m_list->setMouseTracking(true);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->setColumnWidth(1, fontMetrics().horizontalAdvance(u"0000 × 0000"_s) + 24);
    m_list->viewport()->installEventFilter(this);
    setLayout(column({{m_sampleFacts, 3}, m_heading, {m_list, 2}, {m_objectFacts, 2}}, {}, 2));
    layout()->setAlignment(Qt::AlignTop);

    Focus& focus = session.focus;
    m_refresh.setSingleShot(true);
    m_refresh.setInterval(15);
    connect(&m_refresh, &QTimer::timeout, this, &Inspector::refresh);
    const auto refreshSoon = [this] {
        if (!m_refresh.isActive())
            m_refresh.start();
    };
    connect(&focus, &Focus::sceneChanged, this, refreshSoon);
    connect(&session.browser, &Browser::snapshotChanged, this, refreshSoon);
    connect(&focus, &Focus::objectChanged, this, &Inspector::showObject);
    connect(m_list, &QTreeView::entered, this,
            [this](const QModelIndex& index) { m_session.focus.hoverObject(m_objects.objectAt(index)); });
    connect(m_list, &QTreeView::viewportEntered, this, [this] { m_session.focus.hoverObject(noRow); });
    connect(m_list, &QTreeView::activated, this, &Inspector::objectActivated);
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!selected.isEmpty())
                    m_session.focus.selectObject(m_objects.objectAt(selected.first().topLeft()));
            });
}

QTextBrowser* Inspector::makeSheet(const QString& name)
{
    auto* sheet = new QTextBrowser;
    sheet->setAccessibleName(name);
    sheet->setProperty("role", u"panel"_s);
    sheet->setOpenLinks(false);
    sheet->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    sheet->document()->setDocumentMargin(10);
    connect(sheet, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { m_session.browser.setQuery(link.path(QUrl::FullyDecoded)); });
    // No taller than its text, which leaves the rest to the list.
    connect(
        sheet->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, sheet,
        [sheet](QSizeF size) { sheet->setMaximumHeight(int(size.height()) + 4); }, Qt::QueuedConnection);
    return sheet;
}

bool Inspector::eventFilter(QObject*, QEvent* event)
{
    // An object's facts take their room from the list.
    if (event->type() == QEvent::Resize && m_list->selectionModel()->hasSelection())
        QTimer::singleShot(0, m_list, [this] { m_list->scrollTo(m_list->currentIndex()); });
    if (event->type() == QEvent::Leave)
        m_session.focus.hoverObject(noRow);
    return false;
}

void Inspector::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        m_refresh.start();
}

void Inspector::refresh()
{
    if (!isVisible())
        return;
    const Row sample = m_session.focus.sample();
    const ViewedScenePtr viewed = m_session.focus.scene();
    setSheet(m_sampleFacts, sample == noRow ? u"Select an image to see all about it."_s
                                            : sampleFacts(m_session.browser.snapshot(), sample,
                                                          viewed ? &viewed->scene : nullptr, palette()));
    const qint64 labelled =
        sample == noRow ? 0 : qint64(m_session.browser.dataset().objects.ofSample[sample].size());
    if (const qint64 predicted = m_objects.rowCount() - labelled; predicted > 0)
        showText(m_heading, phrase("%1 · %2", counted(labelled, "label"), counted(predicted, "prediction")));
    else
        showText(m_heading, labelled > 0 ? counted(labelled, "object") : QString());
    showObject();
}

void Inspector::showObject()
{
    if (!isVisible())
        return;
    const QModelIndex selected = m_objects.indexOf(m_session.focus.selectedObject());
    const ViewedScenePtr viewed = m_session.focus.scene();
    m_objectFacts->setVisible(selected.isValid());
    if (!selected.isValid())
        return m_list->clearSelection();
    if (!m_list->selectionModel()->isSelected(selected))
        m_list->setCurrentIndex(selected);
    setSheet(m_objectFacts, objectFacts(m_session.browser.snapshot(), m_objects.objectAt(selected),
                                        viewed ? &viewed->scene : nullptr, palette()));
}

} // namespace proofsheet

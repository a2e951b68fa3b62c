#include "views/pages/Pages.h"

#include "views/charts/StatisticsView.h"
#include "views/grid/GridView.h"
#include "views/grid/TableView.h"
#include "views/predictions/EvaluationView.h"
#include "views/viewer/Viewer.h"

#include <QScrollBar>

namespace proofsheet {

Pages::Pages(Session& session, Appearance& appearance)
    : m_session(session),
      m_images(new GridView(session, session.samples, appearance, m_tiles)),
      m_objects(new GridView(session, session.objects, appearance, m_tiles)),
      m_table(new TableView(session.samples, *m_images->selectionModel())),
      m_statistics(new StatisticsView(session.browser)),
      m_evaluation(new EvaluationView(session)),
      m_viewer(new Viewer(session, appearance))
{
    for (QWidget* page :
         std::initializer_list<QWidget*>{m_images, m_objects, m_table, m_statistics, m_evaluation, m_viewer})
        addWidget(page);
    setFocusProxy(m_images);
    connectGrid(*m_images, session.samples);
    connectGrid(*m_objects, session.objects);
    for (QWidget* page : std::initializer_list<QWidget*>{m_images, m_objects, m_table, m_viewer})
        connectMenu(*page);
    for (const ChartBoard* board : {static_cast<ChartBoard*>(m_statistics), &m_evaluation->board()})
        connect(board, &ChartBoard::saveRequested, this, &Pages::saveRequested);

    connect(m_table, &QAbstractItemView::activated, this, &Pages::openViewer);
    connect(m_evaluation, &EvaluationView::objectsRequested, this, [this] { setView(Objects); });
    connect(m_viewer, &Viewer::closeRequested, this, [this] { setView(m_view); });
    connect(m_viewer, &Viewer::stepRequested, this, [this](int step) { goTo(currentItem() + step); });
    connect(&m_tiles, &TileCache::sourceChanged, this, &Pages::sourceChanged);
    connect(&session.browser, &Browser::shownChanged, this, &Pages::reachPlace);
    connect(&session.browser, &Browser::datasetChanged, this, [this] { m_wantedPlace.reset(); });
}

/// The grids use the tile cache, so they go first.
Pages::~Pages()
{
    delete m_table;
    delete m_images;
    delete m_objects;
}

void Pages::connectGrid(GridView& grid, ItemModel& model)
{
    struct Place {
        Filter filter;
        int position = -1;
        Row item = noRow;
    };
    const auto before = std::make_shared<Place>();
    connect(&model, &ItemModel::modelAboutToBeReset, this, [before, &grid, &model] {
        const int position = grid.currentIndex().row();
        *before = {model.shown().filter, position, position < 0 ? noRow : model.items()[position]};
    });
    connect(&m_session.browser, &Browser::datasetChanged, this, [&grid] { grid.scrollToTop(); });
    // A new filter starts at the top. When tags or a slider change what the same one matches, the place is
    // kept.
    connect(&model, &ItemModel::modelReset, this, [this, before, &grid, &model] {
        const bool isSameFilter = before->filter == model.shown().filter && before->position >= 0
                                  && m_session.focus.sample() != noRow;
        const int found = isSameFilter ? model.rowOf(before->item) : 0;
        const int position = std::min(found < 0 ? before->position : found, model.rowCount() - 1);
        if (!isSameFilter)
            grid.scrollToTop();
        grid.setAutoScroll(false);
        grid.selectionModel()->setCurrentIndex(model.index(position, 0), QItemSelectionModel::NoUpdate);
        grid.setAutoScroll(true);
        if (&model != &items())
            return;
        if (isViewing() && !m_wantedPlace && (!isSameFilter || position < 0))
            setView(m_view);
        focusCurrent();
        emit chosenRowsChanged();
    });
    connect(&grid, &QAbstractItemView::activated, this, &Pages::openViewer);
    connect(grid.selectionModel(), &QItemSelectionModel::currentChanged, this, &Pages::focusCurrent);
    connect(grid.selectionModel(), &QItemSelectionModel::selectionChanged, this, &Pages::chosenRowsChanged);
}

void Pages::connectMenu(QWidget& widget)
{
    widget.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&widget, &QWidget::customContextMenuRequested, this,
            [this, &widget](QPoint position) { emit menuRequested(widget.mapToGlobal(position)); });
}

GridView& Pages::grid() const
{
    return m_view == Objects ? *m_objects : *m_images;
}

bool Pages::isViewing() const
{
    return currentWidget() == m_viewer;
}

int Pages::itemCount() const
{
    return items().rowCount();
}

int Pages::currentItem() const
{
    return grid().currentIndex().row();
}

/// QStackedWidget hands the keyboard on only if the old page had it, so typing a query is not interrupted.
void Pages::showPage(QWidget* page)
{
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    setCurrentWidget(page);
    setFocusProxy(page);
    if (hadFocus)
        page->setFocus();
    focusCurrent();
    emit viewChanged();
    emit chosenRowsChanged();
}

void Pages::setView(View view)
{
    const bool returns = isViewing() && view == m_view;
    m_view = view;
    showPage(widget(view));
    if (returns)
        grid().scrollTo(grid().currentIndex());
}

void Pages::openViewer()
{
    if (currentItem() < 0 || !m_session.browser.dataset().expectsImages)
        return;
    showPage(m_viewer);
    m_viewer->setFocus();
}

void Pages::goTo(int item)
{
    if (itemCount() > 0)
        grid().selectionModel()->setCurrentIndex(items().index(std::clamp(item, 0, itemCount() - 1), 0),
                                                 QItemSelectionModel::ClearAndSelect
                                                     | QItemSelectionModel::Rows);
}

void Pages::focusCurrent()
{
    const ItemModel& model = items();
    const int current = currentItem();
    if (current < 0 || current >= model.rowCount()
        || model.shown().selection != m_session.browser.shown().selection)
        return m_session.focus.setSample(noRow);
    std::vector<Row> neighbours;
    for (const int step : {1, -1, 2}) {
        if (isViewing() && current + step >= 0 && current + step < model.rowCount())
            neighbours.push_back(model.sampleAt(current + step));
    }
    m_session.focus.setSample(model.sampleAt(current), neighbours);
    m_viewer->setPosition(phrase("%1 of %2", current + 1, model.rowCount()));
    if (m_view != Objects)
        return;
    m_session.focus.selectObject(model.objectAt(current));
    if (isViewing())
        m_viewer->zoomOnSelectedObject();
}

void Pages::showPlace(Row sample, Row object)
{
    m_wantedPlace = {sample, object};
    if (!m_session.browser.isBusy())
        reachPlace();
}

void Pages::reachPlace()
{
    if (!m_wantedPlace)
        return;
    const TileSubject place = *m_wantedPlace;
    m_wantedPlace.reset();
    const int position = m_session.samples.rowOf(place.sample);
    if (position < 0)
        return;
    setView(m_session.browser.dataset().expectsImages ? Images : Table);
    goTo(position);
    openViewer();
    m_session.focus.selectObject(place.object);
    if (place.object != noRow)
        m_viewer->zoomOnSelectedObject();
}

qint64 Pages::selectedCount() const
{
    qint64 count = 0;
    for (const QItemSelectionRange& range : grid().selectionModel()->selection())
        count += range.height();
    return count;
}

QImage Pages::picture()
{
    const auto* board =
        currentWidget() == m_evaluation ? &m_evaluation->board() : qobject_cast<ChartBoard*>(currentWidget());
    return (board ? board->widget() : currentWidget())->grab().toImage();
}

MarkedRows Pages::chosenRows() const
{
    const Focus& focus = m_session.focus;
    if (focus.sample() == noRow || (m_view > Table && !isViewing()))
        return {};
    if (isViewing())
        return focus.selectedObject() == noRow ? MarkedRows{{focus.sample()}}
                                               : MarkedRows{{}, {focus.selectedObject()}};

    MarkedRows rows;
    std::vector<Row>& chosen = m_view == Objects ? rows.objects : rows.samples;
    const std::span<const Row> all = items().items();
    for (const QItemSelectionRange& range : grid().selectionModel()->selection())
        chosen.insert(chosen.end(), all.begin() + range.top(), all.begin() + range.bottom() + 1);
    if (chosen.empty() && currentItem() >= 0)
        chosen.push_back(all[currentItem()]);
    rows.tidy();
    return rows;
}

} // namespace proofsheet

#include "views/grid/TableView.h"

#include <QHeaderView>

namespace proofsheet {

TableView::TableView(ItemModel& model, QItemSelectionModel& selection)
    : m_model(model), m_selection(selection)
{
    setAccessibleName(u"Table"_s);
    setFrameShape(NoFrame);
    setSelectionBehavior(SelectRows);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setSortIndicatorShown(true);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    // A click would select the column, and with it every row.
    disconnect(horizontalHeader(), &QHeaderView::sectionPressed, this, nullptr);

    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, [this](int column) {
        const Filter& filter = m_model.shown().filter;
        m_model.sort(column, filter.sortField == m_model.fieldAt(column).name && !filter.descending
                                 ? Qt::DescendingOrder
                                 : Qt::AscendingOrder);
    });
    connect(&model, &ItemModel::modelReset, this, &TableView::fitColumns, Qt::QueuedConnection);
    connect(&model, &ItemModel::dataChanged, this, &TableView::showSortOrder);
}

/// A header keeps an entry for each row, so the table follows the model only while it is seen.
void TableView::showEvent(QShowEvent* event)
{
    setModel(&m_model);
    if (QItemSelectionModel* own = selectionModel(); own != &m_selection) {
        setSelectionModel(&m_selection);
        own->deleteLater();
    }
    fitColumns();
    QTableView::showEvent(event);
    scrollTo(currentIndex());
}

void TableView::hideEvent(QHideEvent* event)
{
    setModel(nullptr);
    QTableView::hideEvent(event);
}

void TableView::fitColumns()
{
    constexpr int rowsToMeasure = 12;
    for (int column = 0; model() && column < m_model.columnCount(); ++column) {
        int width = fontMetrics().horizontalAdvance(m_model.fieldAt(column).name) + 18;
        for (int row = 0; row < std::min(m_model.rowCount(), rowsToMeasure); ++row)
            width = std::max(width, fontMetrics().horizontalAdvance(
                                        m_model.index(row, column).data().toString().left(48)));
        setColumnWidth(column, std::clamp(width + 26, 64, 320));
    }
    showSortOrder();
}

void TableView::showSortOrder()
{
    const Filter& filter = m_model.shown().filter;
    int sorted = -1;
    for (int column = 0; column < m_model.columnCount(); ++column)
        sorted = m_model.fieldAt(column).name == filter.sortField ? column : sorted;
    horizontalHeader()->setSortIndicator(sorted,
                                         filter.descending ? Qt::DescendingOrder : Qt::AscendingOrder);
}

} // namespace proofsheet

#include "model/items/ItemModel.h"

#include "model/files/Path.h"

namespace proofsheet {
namespace {

int alignmentOf(const Field& field)
{
    return (Qt::AlignVCenter | (field.kind == Field::Number ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

/// The sample fields that have anything to say in this dataset.
std::vector<const Field*> columnsOf(const Fields& fields)
{
    const Snapshot& snapshot = fields.snapshot();
    const Dataset& dataset = *snapshot.dataset;
    const QHash<QString, bool> isUseful{
        {u"name"_s, true},
        {u"tag"_s, true},
        {u"finding"_s, true},
        {u"id"_s, dataset.expectsImages && dataset.samples.size() > 0 && dataset.samples.id.front() != noId},
        {u"split"_s, !dataset.splits.isEmpty()},
        {u"width"_s, dataset.expectsImages},
        {u"height"_s, dataset.expectsImages},
        {u"objects"_s, dataset.objects.size() > 0},
        {u"caption"_s, dataset.samples.captions.size() > 0}};
    std::vector<const Field*> columns;
    for (const Field& field : fields.all()) {
        if (field.level == Field::Sample
            && (field.isAttribute || isUseful.value(field.name)
                || (snapshot.measures && field.needs == Need::Measures)))
            columns.push_back(&field);
    }
    std::ranges::stable_partition(columns, [](const Field* field) {
        return field->name != "finding"_L1 && field->name != "caption"_L1;
    });
    return columns;
}

} // namespace

ItemModel::ItemModel(Browser& browser, Field::Level level) : m_browser(browser), m_level(level)
{
    connect(&browser, &Browser::datasetChanged, this, &ItemModel::follow);
    connect(&browser, &Browser::shownChanged, this, &ItemModel::follow);
}

void ItemModel::follow()
{
    const Browser::Shown& shown = m_browser.shown();
    std::vector<const Field*> columns;
    if (shown.fields)
        columns =
            m_level == Field::Sample ? columnsOf(*shown.fields) : std::vector{shown.fields->find(u"class")};
    const bool resets = shown.selection != m_shown.selection || columns.size() != m_columns.size();
    if (resets)
        beginResetModel();
    m_shown = shown;
    m_columns = std::move(columns);
    if (resets)
        endResetModel();
    else if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

std::span<const Row> ItemModel::items() const
{
    if (!m_shown.selection)
        return {};
    return m_level == Field::Sample ? m_shown.selection->samples : m_shown.selection->objects;
}

Row ItemModel::sampleAt(int row) const
{
    return m_level == Field::Sample ? items()[row] : m_shown.snapshot().object(items()[row]).sample();
}

int ItemModel::rowOf(Row item) const
{
    const std::span<const Row> rows = items();
    const auto found = std::ranges::find(rows, item);
    return found == rows.end() ? -1 : int(found - rows.begin());
}

std::pair<QString, QString> ItemModel::captionAt(int row) const
{
    const Snapshot& snapshot = m_shown.snapshot();
    const Dataset& dataset = *snapshot.dataset;
    const Row sample = sampleAt(row);
    const Row object = objectAt(row);
    const QString title = object == noRow ? path::fileName(dataset.samples.name.text(sample)).toString()
                                          : dataset.categories[snapshot.object(object).category()].name;
    const Field* detail = m_shown.fields->find(m_shown.filter.sortField);
    if (!detail || detail->name == "name"_L1 || (detail->level == Field::Object && object == noRow))
        detail = m_shown.fields->find(object != noRow && snapshot.isPrediction(object) ? u"score" : u"label");
    const QVariant value = detail->value(detail->level == Field::Object ? object : sample);
    return {title, value.typeId() == QMetaType::Double ? toText(value.toDouble()) : displayText(value)};
}

QVariant ItemModel::data(const QModelIndex& index, int role) const
{
    const Field& field = fieldAt(index.column());
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(field);
    if (role != Qt::DisplayRole && role != Qt::AccessibleTextRole)
        return {};
    return displayText(
        field.value(field.level == Field::Sample ? sampleAt(index.row()) : objectAt(index.row())));
}

QVariant ItemModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole && section < columnCount())
        return fieldAt(section).name;
    if (orientation == Qt::Horizontal && role == Qt::TextAlignmentRole && section < columnCount())
        return alignmentOf(fieldAt(section));
    return QAbstractTableModel::headerData(section, orientation, role);
}

void ItemModel::sort(int column, Qt::SortOrder order)
{
    Filter filter = m_browser.filter();
    filter.sortField = column >= 0 && column < columnCount() ? fieldAt(column).name : QString();
    filter.descending = order == Qt::DescendingOrder;
    filter.shuffleSeed.reset();
    m_browser.setFilter(filter);
}

} // namespace proofsheet

#include "views/inspector/ObjectListModel.h"

#include "model/evaluation/Predictions.h"
#include "views/common/Theme.h"
#include "views/common/Widgets.h"
#include "views/overlay/Colours.h"

#include <QGuiApplication>

namespace proofsheet {

ObjectListModel::ObjectListModel(Session& session) : m_session(session)
{
    connect(&session.focus, &Focus::sampleChanged, this, &ObjectListModel::follow);
    connect(&session.focus, &Focus::objectChanged, this, &ObjectListModel::follow);
    connect(&session.browser, &Browser::snapshotChanged, this, &ObjectListModel::follow);
}

void ObjectListModel::follow()
{
    const Snapshot& snapshot = m_session.browser.snapshot();
    std::vector<Row> objects;
    if (const Row sample = m_session.focus.sample(); sample != noRow) {
        for (const RowRange rows :
             {snapshot.dataset->objects.ofSample[sample], snapshot.predictionsOf(sample)}) {
            for (const Row object : rows) {
                if (snapshot.isShown(object))
                    objects.push_back(object);
            }
        }
    }
    const bool resets = objects != m_objects;
    if (resets)
        beginResetModel();
    m_snapshot = snapshot;
    m_objects = std::move(objects);
    if (resets)
        endResetModel();
    else if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, 1));
}

QVariant ObjectListModel::data(const QModelIndex& index, int role) const
{
    const Row row = objectAt(index);
    const Snapshot::Object object = m_snapshot.object(row);
    if (role == Qt::BackgroundRole && row == m_session.focus.hoveredObject())
        return withAlpha(QGuiApplication::palette().highlight().color(), 0.15);
    if (index.column() == 0) {
        if (role == Qt::DecorationRole)
            return swatch(classColour(object.category()));
        QStringList words{printable(m_snapshot.dataset->categories[object.category()].name)};
        if (m_snapshot.matches && m_snapshot.matches->outcome[row] != Matches::None)
            words.append(toText(
                std::array{"true positive", "false positive", "missed"}[m_snapshot.matches->outcome[row]]));
        else if (m_snapshot.isPrediction(row) || object.table.has(object.row, ObjectTable::Crowd))
            words.append(m_snapshot.isPrediction(row) ? u"predicted"_s : u"crowd"_s);
        words += m_snapshot.tags ? m_snapshot.tags->ofObject(row) : QStringList();
        return role == Qt::DisplayRole ? words.join(u" · ") : QVariant();
    }
    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignRight | Qt::AlignVCenter).toInt();
    if (role == Qt::ForegroundRole)
        return quietText(QGuiApplication::palette());
    if (role != Qt::DisplayRole)
        return {};
    if (m_snapshot.isPrediction(row))
        return QString::number(m_snapshot.predictions->scores[object.row], 'f', 2);
    const std::optional<Box> box = object.box();
    return box ? phrase("%1 × %2", std::round(box->width), std::round(box->height)) : QString();
}

} // namespace proofsheet

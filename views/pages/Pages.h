#pragma once

#include "model/items/Session.h"
#include "views/grid/TileCache.h"

#include <QStackedWidget>

class QAbstractItemView;

namespace proofsheet {

class Appearance;
class EvaluationView;
class GridView;
class StatisticsView;
class TableView;
class Viewer;

/// The middle of the window: the views of the selection, and the viewer that opens over them.
/// It keeps the current item and the session's focus the same.
class Pages : public QStackedWidget {
    Q_OBJECT

public:
    enum View { Images, Objects, Table, Statistics, Evaluation };

    Pages(Session& session, Appearance& appearance);
    ~Pages() override;
    Q_DISABLE_COPY_MOVE(Pages)

    View view() const { return m_view; }
    void setView(View view);
    bool isViewing() const;
    Viewer& viewer() { return *m_viewer; }
    void openViewer();

    /// Of the images or the objects, whichever are listed.
    int itemCount() const;
    int currentItem() const;
    void goTo(int item);
    /// In the viewer, as soon as the filter that is being computed is shown. `object` may be noRow.
    void showPlace(Row sample, Row object);
    /// What a tag or an export of the selection applies to.
    MarkedRows chosenRows() const;
    qint64 selectedCount() const;
    /// What is on screen.
    QImage picture();

signals:
    void viewChanged();
    void chosenRowsChanged();
    void menuRequested(QPoint globalPosition);
    void saveRequested(const QImage& image, const QString& name);
    void sourceChanged(const Error& error);

private:
    GridView& grid() const;
    ItemModel& items() const { return m_view == Objects ? m_session.objects : m_session.samples; }
    void connectGrid(GridView& grid, ItemModel& model);
    void connectMenu(QWidget& widget);
    void showPage(QWidget* page);
    void focusCurrent();
    void reachPlace();

    Session& m_session;
    TileCache m_tiles;
    GridView* m_images;
    GridView* m_objects;
    TableView* m_table;
    StatisticsView* m_statistics;
    EvaluationView* m_evaluation;
    Viewer* m_viewer;
    View m_view = Images;
    std::optional<TileSubject> m_wantedPlace;
};

} // namespace proofsheet

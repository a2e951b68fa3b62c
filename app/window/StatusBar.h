#pragma once

#include "model/items/Session.h"

#include <QStatusBar>

class QLabel;

namespace proofsheet {

class Appearance;
class Pages;

/// The counts, the running work, and the size of the cells.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(Session& session, Appearance& appearance, Pages& pages);

private:
    void refresh();

    Session& m_session;
    Pages& m_pages;
    QLabel* m_counts;
    QWidget* m_cellSize;
};

} // namespace proofsheet

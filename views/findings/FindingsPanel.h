#pragma once

#include "model/checks/Findings.h"
#include "model/items/Session.h"

#include <QWidget>

class QLabel;
class QListView;
class QToolButton;
class QTreeWidget;

namespace proofsheet {

class FindingListModel;

/// Each kind of finding with its count. Choosing one shows its images, and lists its cases.
class FindingsPanel : public QWidget {
    Q_OBJECT
public:
    explicit FindingsPanel(Session& session);

signals:
    /// `object` may be noRow.
    void placeRequested(Row sample, Row object);
    /// The panel has set a filter, whose pictures should be in view.
    void picturesRequested();

private:
    void refresh();
    void showState();
    void showCases();
    void filterToKind();
    void goToCase(const QModelIndex& index);
    void showMenu(QPoint position);
    Findings::GroupPtr chosenGroup() const;

    Session& m_session;
    std::shared_ptr<const Findings> m_findings;
    QLabel* m_summary;
    QToolButton* m_run;
    QTreeWidget* m_kinds;
    QLabel* m_consequence;
    QListView* m_cases;
    FindingListModel* m_caseModel;
};

} // namespace proofsheet

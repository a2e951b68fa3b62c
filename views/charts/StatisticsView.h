#pragma once

#include "model/items/Session.h"
#include "views/charts/ChartBoard.h"

namespace proofsheet {

/// How the selection is made up. It follows the filter while it is seen, and a click on a bar narrows it.
class StatisticsView : public ChartBoard {
    Q_OBJECT

public:
    explicit StatisticsView(Browser& browser);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Browser& m_browser;
    std::pair<SelectionPtr, DatasetPtr> m_inputs;
    Job m_job{nullptr, Job::KeepUp};
};

} // namespace proofsheet

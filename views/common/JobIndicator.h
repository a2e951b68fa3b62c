#pragma once

#include "model/items/Job.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace proofsheet {

/// What is running, how far it is, and Cancel. It stays hidden for work that ends at once.
class JobIndicator : public QWidget {
    Q_OBJECT
public:
    explicit JobIndicator(JobBoard& board);

private:
    void refresh();

    JobBoard& m_board;
    QLabel* m_text;
    QProgressBar* m_bar;
    QTimer m_tick;
};

} // namespace proofsheet

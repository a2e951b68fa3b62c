#include "views/common/JobIndicator.h"

#include "model/base/Phrase.h"
#include "views/common/Widgets.h"

#include <QProgressBar>

namespace proofsheet {

JobIndicator::JobIndicator(JobBoard& board)
    : m_board(board), m_text(plainLabel({}, TextRole::Quiet)), m_bar(new QProgressBar)
{
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(110, 6);
    m_bar->setAccessibleName(u"Progress"_s);
    auto* cancel = new QToolButton;
    cancel->setText(u"Cancel"_s);
    setLayout(row({m_text, m_bar, cancel}));
    hide();

    m_tick.setInterval(150);
    connect(&m_tick, &QTimer::timeout, this, &JobIndicator::refresh);
    connect(&board, &JobBoard::changed, this, [this] {
        if (m_board.running().isEmpty())
            refresh();
        else if (!m_tick.isActive())
            m_tick.start();
    });
    connect(cancel, &QToolButton::clicked, this, [this] {
        if (!m_board.running().isEmpty())
            m_board.running().last()->cancel();
    });
}

void JobIndicator::refresh()
{
    setVisible(!m_board.running().isEmpty());
    if (m_board.running().isEmpty())
        return m_tick.stop();
    const Progress::State state = m_board.running().last()->state();
    m_text->setText(state.text());
    m_bar->setMaximum(state.fraction ? 1000 : 0);
    m_bar->setValue(int(state.fraction.value_or(0) * 1000));
}

} // namespace proofsheet

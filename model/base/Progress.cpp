#include "model/base/Progress.h"

#include "model/base/Phrase.h"

#include <algorithm>
#include <cmath>

namespace proofsheet {

QString Progress::State::text() const
{
    if (!secondsLeft)
        return stage;
    return *secondsLeft < 90 ? phrase("%1, %2 s left", stage, *secondsLeft)
                             : phrase("%1, %2 min left", stage, (*secondsLeft + 30) / 60);
}

void Progress::begin(const QString& stage, qint64 steps)
{
    const std::scoped_lock lock(m_mutex);
    m_stage = stage;
    m_steps = steps;
    m_done = 0;
    m_clock.start();
}

Progress::State Progress::state() const
{
    const std::scoped_lock lock(m_mutex);
    State state{m_stage};
    if (m_steps <= 0)
        return state;
    const double fraction = std::min(1.0, double(m_done) / double(m_steps));
    state.fraction = fraction;
    if (const double seconds = double(m_clock.elapsed()) / 1000; seconds > 1 && fraction > 0)
        state.secondsLeft = qint64(std::ceil(seconds * (1 - fraction) / fraction));
    return state;
}

} // namespace proofsheet

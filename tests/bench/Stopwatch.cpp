#include "tests/bench/Stopwatch.h"

#include "tests/support/harness/Driver.h"

#include <QThread>

namespace proofsheet::bench {

double residentMegabytes(bool atPeak)
{
    const QString status = QString::fromUtf8(test::contentOf(u"/proc/self/status"_s));
    return status.section(atPeak ? u"VmHWM:"_s : u"VmRSS:"_s, 1).section(u"kB"_s, 0, 0).toDouble() / 1024;
}

bool Stopwatch::notify(QObject* receiver, QEvent* event)
{
    if (QThread::currentThread() != thread())
        return QApplication::notify(receiver, event);
    const QByteArray what =
        qEnvironmentVariableIsSet("PROOFSHEET_NAME_STALLS")
            ? receiver->metaObject()->className() + (" event " + QByteArray::number(event->type()))
            : QByteArray();
    QElapsedTimer clock;
    clock.start();
    ++m_depth;
    const bool isHandled = QApplication::notify(receiver, event);
    const double milliseconds = double(clock.nsecsElapsed()) / 1e6;
    if (--m_depth == 0)
        m_longestEvent = std::max(m_longestEvent, milliseconds);
    if (!what.isEmpty() && milliseconds > 8)
        std::fprintf(stderr, "%*s%s: %.1f ms\n", m_depth, "", what.constData(), milliseconds);
    return isHandled;
}

void Stopwatch::time(const char* name, int rounds, const std::function<void(int)>& action,
                     const std::function<bool()>& isDone, const std::function<void()>& rest)
{
    std::vector<double> times;
    m_longestEvent = 0;
    for (int round = 0; round < rounds; ++round) {
        m_sinceAction.start();
        bool hasActed = false;
        QMetaObject::invokeMethod(
            this,
            [&] {
                action(round);
                hasActed = true;
            },
            Qt::QueuedConnection);
        test::waitUntil([&] { return hasActed && isDone(); });
        times.push_back(double(m_sinceAction.nsecsElapsed()) / 1e6);
        if (rest)
            rest();
    }
    print(name, std::move(times));
}

void Stopwatch::timeFurther(const char* name, const std::function<bool()>& isDone)
{
    m_longestEvent = 0;
    test::waitUntil(isDone);
    print(name, {double(m_sinceAction.nsecsElapsed()) / 1e6});
}

void Stopwatch::print(const char* name, std::vector<double> times) const
{
    std::ranges::sort(times);
    std::printf("%s\t%.2f\t%.2f\t%.1f\t%.0f\n", name, times[times.size() / 2], times.back(), m_longestEvent,
                residentMegabytes(true));
    std::fflush(stdout);
}

} // namespace proofsheet::bench

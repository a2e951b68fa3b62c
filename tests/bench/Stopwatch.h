#pragma once

#include <QApplication>
#include <QElapsedTimer>

namespace proofsheet::bench {

/// An application that notes the longest that any one event holds its thread.
class Stopwatch : public QApplication {
public:
    using QApplication::QApplication;

    /// Runs `action` in an event, `rounds` times, each time until `isDone`. Prints the name, the median and
    /// the slowest round, the longest stall (all in ms), and the peak memory in MB.
    void time(const char* name, int rounds, const std::function<void(int round)>& action,
              const std::function<bool()>& isDone, const std::function<void()>& rest = {});
    /// Waits for a later result of the last action, and prints its time since that action began.
    void timeFurther(const char* name, const std::function<bool()>& isDone);
    bool notify(QObject* receiver, QEvent* event) override;

private:
    void print(const char* name, std::vector<double> times) const;

    QElapsedTimer m_sinceAction;
    int m_depth = 0;
    double m_longestEvent = 0;
};

double residentMegabytes(bool atPeak);

} // namespace proofsheet::bench

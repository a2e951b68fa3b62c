#pragma once

#include "tests/bench/Stopwatch.h"
#include "tests/support/harness/Driver.h"

namespace proofsheet::bench {

/// Times each feature in the real window, from the user's action to the finished picture.
class WindowBench : public QObject {
public:
    WindowBench(Stopwatch& stopwatch, const QString& path);

    void browse();
    void filter();
    void scan();
    void transform();
    void predict(const QString& file);
    void exportTo(const QString& prefix);
    /// Prints the memory in use after each fifth of 100,000 images.
    void scrollFar();

private:
    bool gridIsDone() const;
    void pause();
    void send(const char* key);

    Stopwatch& m_stopwatch;
    test::Driver m_user;
    /// Since the last action.
    int m_gridPaints = 0;
    int m_canvasPaints = 0;
};

} // namespace proofsheet::bench

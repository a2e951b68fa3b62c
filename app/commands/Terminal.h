#pragma once

#include "model/base/Progress.h"
#include "model/base/Result.h"

#include <condition_variable>
#include <nlohmann/json.hpp>
#include <thread>

namespace proofsheet {

using Json = nlohmann::ordered_json;

/// A bool, a number, a text or a list of texts; null when it is invalid. Whole numbers have no point.
Json jsonOf(const QVariant& value);
std::string jsonLine(const Json& json);

/// Rows whose columns line up, each after two spaces. Columns that hold numbers are set to the right.
QStringList alignedRows(const QList<QStringList>& rows);

/// Results to standard output; messages, and on a terminal progress, to standard error.
/// Ctrl+C cancels the work, so that it can clean up; a second one ends the program.
class Terminal {
public:
    Terminal();
    ~Terminal() { close(); }
    Q_DISABLE_COPY_MOVE(Terminal)

    Progress& progress() { return m_progress; }

    void write(std::string_view bytes);
    /// Control characters within a line are spelled out.
    void print(const QStringList& lines);
    void print(const Json& json) { write(jsonLine(json)); }
    void tell(const QString& message);
    /// Fails if not all of the results could be written.
    Result<> flush();
    /// Takes the progress line away, and leaves nothing in a buffer.
    void close();

private:
    void showProgress(const std::stop_token& stop);
    void clearProgress();

    Progress m_progress;
    std::mutex m_mutex;
    bool m_showsProgress = false;
    std::jthread m_watcher;
};

} // namespace proofsheet

#include "app/commands/Terminal.h"

#include <QRegularExpression>
#include <QVariant>
#include <csignal>
#include <unistd.h>

namespace proofsheet {
namespace {

std::atomic<Progress*> interruptible = nullptr;

void interrupt(int number)
{
    std::signal(number, SIG_DFL);
    if (Progress* progress = interruptible)
        progress->cancel();
}

std::string terminalText(const QStringList& lines)
{
    std::string text;
    for (const QString& line : lines)
        text += printable(line).toStdString() + '\n';
    return text;
}

} // namespace

Json jsonOf(const QVariant& value)
{
    switch (value.typeId()) {
    case QMetaType::Bool: return value.toBool();
    case QMetaType::Double: {
        const double number = value.toDouble();
        return number == std::trunc(number) && std::abs(number) < 0x1p53 ? Json(qint64(number))
                                                                         : Json(number);
    }
    case QMetaType::QStringList: {
        Json list = Json::array();
        for (const QString& item : value.toStringList())
            list.push_back(item.toStdString());
        return list;
    }
    default: return value.isValid() ? Json(value.toString().toStdString()) : Json();
    }
}

std::string jsonLine(const Json& json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

QStringList alignedRows(const QList<QStringList>& rows)
{
    static const QRegularExpression numeric(u"^[-+–0-9.,%]*$"_s);
    std::vector<qsizetype> widths;
    for (const QStringList& row : rows) {
        widths.resize(std::max(widths.size(), size_t(row.size())));
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    QStringList lines;
    for (const QStringList& row : rows) {
        QString line;
        for (qsizetype column = 0; column < row.size(); ++column) {
            const bool isNumeric = column > 0 && numeric.match(rows.last().value(column)).hasMatch();
            line += u"  "_s
                    + (isNumeric                  ? row[column].rightJustified(widths[column])
                       : column + 1 == row.size() ? row[column]
                                                  : row[column].leftJustified(widths[column]));
        }
        lines.append(line);
    }
    return lines;
}

Terminal::Terminal()
{
    interruptible = &m_progress;
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        std::signal(number, interrupt);
    // A limit on file size then shows as a failed write, which is cleaned up.
    std::signal(SIGXFSZ, SIG_IGN);
    if (isatty(STDERR_FILENO) != 0)
        m_watcher = std::jthread([this](const std::stop_token& stop) { showProgress(stop); });
}

void Terminal::close()
{
    interruptible = nullptr;
    m_watcher = {};
    std::fflush(stdout);
}

void Terminal::showProgress(const std::stop_token& stop)
{
    std::condition_variable_any tick;
    std::unique_lock lock(m_mutex);
    while (
        !tick.wait_for(lock, stop, std::chrono::milliseconds(200), [&] { return stop.stop_requested(); })) {
        const Progress::State state = m_progress.state();
        const QString share = state.fraction ? phrase(" (%1%)", int(*state.fraction * 100)) : QString();
        std::fprintf(stderr, "\r\033[K%s", qUtf8Printable(printable(state.text() + share)));
        m_showsProgress = true;
    }
    clearProgress();
}

void Terminal::clearProgress()
{
    if (std::exchange(m_showsProgress, false))
        std::fputs("\r\033[K", stderr);
}

void Terminal::write(std::string_view bytes)
{
    const std::scoped_lock lock(m_mutex);
    clearProgress();
    std::fwrite(bytes.data(), 1, bytes.size(), stdout);
}

void Terminal::print(const QStringList& lines)
{
    write(terminalText(lines));
}

void Terminal::tell(const QString& message)
{
    const std::scoped_lock lock(m_mutex);
    clearProgress();
    std::fputs(terminalText(message.split(u'\n')).c_str(), stderr);
}

Result<> Terminal::flush()
{
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        return fail(u"the results could not be written to standard output"_s);
    return {};
}

} // namespace proofsheet

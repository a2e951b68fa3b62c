#include "loaders/json/Scanner.h"

#include "loaders/common/Tokens.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace proofsheet::json {

Error errorAt(const File& file, qint64 offset, const QString& message)
{
    constexpr qint64 step = 1 << 20;
    qint64 line = 1;
    qint64 lineStart = 0;
    for (qint64 start = 0; start < offset; start += step) {
        const QByteArray bytes = file.bytes(start, std::min(step, offset - start)).value_or(QByteArray());
        if (const qsizetype breaks = bytes.count('\n'); breaks > 0) {
            line += breaks;
            lineStart = start + bytes.lastIndexOf('\n') + 1;
        }
    }
    return {phrase("line %1, column %2 (byte %3): %4", QString::number(line),
                   QString::number(offset - lineStart + 1), QString::number(offset), message),
            file.path()};
}

Scanner::Scanner(const File& file, qint64 offset) : m_file(file), m_windowStart(offset)
{
    if (offset == 0 && byte() != endOfFile && m_window.startsWith("\xef\xbb\xbf"))
        m_at = 3;
}

void Scanner::seek(qint64 offset)
{
    m_window.clear();
    m_windowStart = offset;
    m_at = 0;
}

int Scanner::byte()
{
    if (m_at >= m_window.size()) [[unlikely]] {
        seek(offset());
        Result<QByteArray> window = m_file.bytes(m_windowStart, 32 << 10);
        if (!window)
            m_readError = window.error();
        if (!window || window->isEmpty())
            return endOfFile;
        m_window = std::move(*window);
    }
    return uchar(m_window.constData()[m_at]);
}

int Scanner::peek()
{
    while (isBlank(char(byte())))
        ++m_at;
    return byte();
}

bool Scanner::take(char expected)
{
    if (peek() != expected)
        return false;
    ++m_at;
    return true;
}

bool Scanner::skipString()
{
    bool escaped = false;
    for (++m_at; byte() != endOfFile; ++m_at) {
        if (!escaped && byte() == '"') {
            ++m_at;
            return true;
        }
        escaped = !escaped && byte() == '\\';
    }
    return false;
}

Result<Span> Scanner::skipValue()
{
    const int first = peek();
    const qint64 start = offset();
    if (first != '"' && first != '[' && first != '{') {
        while (byte() != endOfFile
               && (std::isalnum(byte()) || byte() == '-' || byte() == '+' || byte() == '.'))
            ++m_at;
        if (offset() == start)
            return fail(complaint("a value"));
        return Span{start, offset() - start};
    }
    qint64 depth = 0;
    do {
        const int next = byte();
        if (next == endOfFile || (next == '"' && !skipString()))
            return fail(complaint("a value"));
        if (next != '"') {
            depth += int(next == '[' || next == '{') - int(next == ']' || next == '}');
            ++m_at;
        }
    } while (depth > 0);
    return Span{start, offset() - start};
}

Result<QString> Scanner::takeKey()
{
    if (peek() != '"')
        return fail(complaint("a name in double quotes"));
    const Result<Span> span = skipValue();
    if (!span)
        return fail(span.error());
    if (!take(':'))
        return fail(complaint("a colon"));
    return m_file.bytes(span->offset, span->length).map([](const QByteArray& quoted) {
        return QJsonDocument::fromJson('[' + quoted + ']').array().at(0).toString();
    });
}

Error Scanner::complaint(const char* expected)
{
    if (m_readError)
        return *m_readError;
    if (peek() == endOfFile)
        return errorAt(
            m_file, offset(),
            u"the file ends in the middle of the JSON; it is probably a download that was cut off"_s);
    return errorAt(m_file, offset(), phrase("the JSON is broken: %1 was expected", expected));
}

} // namespace proofsheet::json

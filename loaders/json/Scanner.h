#pragma once

#include "model/files/Source.h"

namespace proofsheet::json {

/// Where a value lies in its file.
struct Span {
    qint64 offset = 0;
    qint64 length = 0;

    qint64 end() const { return offset + length; }
};

/// "line 3, column 14 (byte 52): …".
Error errorAt(const File& file, qint64 offset, const QString& message);

/// Walks JSON a byte at a time, following only strings and brackets. It is slow but exact, so it
/// settles what the fast parallel reader cannot. It does not check what it passes over.
class Scanner {
public:
    static constexpr int endOfFile = -1;

    /// At offset 0 it passes over a byte-order mark.
    explicit Scanner(const File& file, qint64 offset = 0);

    qint64 offset() const { return m_windowStart + m_at; }
    void seek(qint64 offset);

    /// The next byte that is not blank, without taking it.
    int peek();
    bool take(char expected);
    Result<Span> skipValue();
    /// A member's name and the colon after it.
    Result<QString> takeKey();
    /// For the present place: `expected` was not there, or the file has ended.
    Error complaint(const char* expected);

private:
    int byte();
    bool skipString();

    const File& m_file;
    QByteArray m_window;
    qint64 m_windowStart = 0;
    qint64 m_at = 0;
    std::optional<Error> m_readError;
};

} // namespace proofsheet::json

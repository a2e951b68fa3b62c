#pragma once

#include <QString>
#include <QStringList>

#include <concepts>
#include <string_view>

namespace proofsheet {

using namespace Qt::StringLiterals;

inline QString toText(const QString& text)
{
    return text;
}
inline QString toText(const char* text)
{
    return QString::fromUtf8(text);
}
inline QString toText(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), qsizetype(utf8.size()));
}
/// At most two decimals, without trailing zeros.
QString toText(double number);
/// With thousands separators: "118,287".
QString groupedDigits(qint64 number);
QString toText(std::integral auto number)
{
    return groupedDigits(qint64(number));
}

/// The shortest spelling that reads back as the same number.
QString exactText(double number);

/// Fills in %1, %2, … in one pass, so that a "%1" in a dataset's own text stays text.
template <class... Values>
QString phrase(const char* pattern, const Values&... values)
{
    return QString::fromUtf8(pattern).arg(toText(values)...);
}

/// "1 image", "3 images", "2 boxes", "5 identities".
QString counted(qint64 count, const char* noun);

/// "a, b, c and 4 more".
QString listed(const QStringList& items, qsizetype most = 6);

/// The candidate that `word` is most likely a slip for, or nothing when none is close.
QString nearest(const QString& word, const QStringList& candidates);

/// `text` with control characters spelled out, so that it cannot break a line or steer a terminal.
QString printable(const QString& text);

} // namespace proofsheet

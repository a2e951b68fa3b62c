#include "model/base/Phrase.h"

#include <QLocale>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace proofsheet {
namespace {

qsizetype editDistance(const QString& from, const QString& to)
{
    std::vector<qsizetype> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : from) {
        qsizetype diagonal = row[0]++;
        for (qsizetype i = 1; i <= to.size(); ++i) {
            const qsizetype replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

QString exactText(double number)
{
    const bool plain = number == 0 || (std::abs(number) >= 1e-6 && std::abs(number) < 1e15);
    return QString::number(number + 0.0, plain ? 'f' : 'g', QLocale::FloatingPointShortest);
}

QString toText(double number)
{
    return exactText(std::abs(number) < 1e15 ? std::round(number * 100) / 100 : number);
}

QString groupedDigits(qint64 number)
{
    static const QLocale english(QLocale::English);
    return english.toString(number);
}

QString counted(qint64 count, const char* noun)
{
    QString word = toText(noun);
    if (count != 1) {
        if (word.endsWith("ty"_L1) || word.endsWith("ry"_L1))
            word.replace(word.size() - 1, 1, u"ie"_s);
        else if (word.endsWith(u'x') || word.endsWith(u's') || word.endsWith("ch"_L1))
            word += u'e';
        word += u's';
    }
    return phrase("%1 %2", count, word);
}

QString listed(const QStringList& items, qsizetype most)
{
    if (items.size() <= most)
        return items.join(u", ");
    return phrase("%1 and %2 more", items.first(most).join(u", "), items.size() - most);
}

QString nearest(const QString& word, const QStringList& candidates)
{
    const QString folded = word.left(64).toCaseFolded();
    QString best;
    qsizetype bestDistance = std::max<qsizetype>(2, folded.size() / 3) + 1;
    for (const QString& candidate : candidates) {
        const QString other = candidate.toCaseFolded();
        qsizetype distance = editDistance(folded, other);
        if (folded.size() >= 3 && other.contains(folded))
            distance = std::min<qsizetype>(distance, 2);
        if (distance < bestDistance) {
            best = candidate;
            bestDistance = distance;
        }
    }
    return best;
}

QString printable(const QString& text)
{
    const auto isControl = [](QChar letter) { return letter.category() == QChar::Other_Control; };
    if (std::ranges::none_of(text, isControl))
        return text;
    QString result;
    for (const QChar letter : text)
        result +=
            isControl(letter) ? u"\\x%1"_s.arg(int(letter.unicode()), 2, 16, QChar(u'0')) : QString(letter);
    return result;
}

} // namespace proofsheet

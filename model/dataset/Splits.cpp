#include "model/dataset/Splits.h"

#include "model/base/Phrase.h"

#include <QRegularExpression>

namespace proofsheet {

QString standardSplit(QStringView label)
{
    static const QRegularExpression spelling(
        u"^(?:(train)(?:ing)?|(val)(?:id|idation)?|(test)(?:ing)?)[_-]?\\d*$"_s,
        QRegularExpression::CaseInsensitiveOption);
    if (!label.startsWith(u't', Qt::CaseInsensitive) && !label.startsWith(u'v', Qt::CaseInsensitive))
        return {};
    const QRegularExpressionMatch match = spelling.match(label.toString());
    return match.hasMatch() ? match.captured(match.lastCapturedIndex()).toLower() : QString();
}

QStringList splitNames(const QStringList& labels)
{
    QStringList standard;
    for (const QString& label : labels)
        standard.append(standardSplit(label));
    QStringList names = labels;
    for (qsizetype i = 0; i < names.size(); ++i) {
        if (!standard[i].isEmpty() && standard.count(standard[i]) == 1)
            names[i] = standard[i];
    }
    return names;
}

QStringList namesIn(const QStringList& names, SplitSet set)
{
    QStringList chosen;
    for (qsizetype split = 0; split < names.size(); ++split) {
        if (set & splitBit(split))
            chosen.append(names[split]);
    }
    return chosen;
}

SplitSet standardSplitsAmong(const QStringList& names)
{
    SplitSet set = 0;
    for (qsizetype split = 0; split < names.size(); ++split)
        set |= standardSplit(names[split]).isEmpty() ? 0 : splitBit(split);
    return set;
}

bool splitPrecedes(const QString& a, const QString& b)
{
    static const QStringList order{u"train"_s, u"val"_s, u"test"_s, QString()};
    const auto key = [](const QString& label) {
        return std::tuple(order.indexOf(standardSplit(label)), label.contains(u'-'), label);
    };
    return key(a) < key(b);
}

} // namespace proofsheet

#pragma once

#include <QStringList>

namespace proofsheet {

/// A bit for each of the dataset's splits that a sample is in.
using SplitSet = quint64;
constexpr int mostSplits = 64;

constexpr SplitSet splitBit(qsizetype split)
{
    return SplitSet(1) << split;
}

/// "train", "val" or "test" for any of their usual spellings, such as val2017 or Validation; else empty.
QString standardSplit(QStringView label);

/// What the labels are reported as: their standard names, unless two would then share one.
QStringList splitNames(const QStringList& labels);

QStringList namesIn(const QStringList& names, SplitSet set);
/// Those that are train, val or test by some spelling.
SplitSet standardSplitsAmong(const QStringList& names);

/// Orders labels as train, val, test and then the rest by name.
bool splitPrecedes(const QString& a, const QString& b);

} // namespace proofsheet

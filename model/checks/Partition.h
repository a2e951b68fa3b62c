#pragma once

#include "model/dataset/Dataset.h"

namespace proofsheet {

/// Which splits must not share an image: train, val and test do not, but trainval and the lists
/// of other tasks may hold anything.
class Partition {
public:
    explicit Partition(const QStringList& splits) : m_names(splits)
    {
        for (const QString& split : splits)
            m_roles.append(standardSplit(split));
    }

    /// "both train and val", or nothing when these splits go together.
    QString conflictIn(SplitSet splits) const
    {
        if ((splits & (splits - 1)) == 0)
            return {};
        qsizetype first = -1;
        for (qsizetype split = 0; split < m_roles.size(); ++split) {
            if (!(splits & splitBit(split)) || m_roles[split].isEmpty())
                continue;
            if (first < 0)
                first = split;
            else if (m_roles[split] != m_roles[first])
                return phrase("both %1 and %2", m_names[first], m_names[split]);
        }
        return {};
    }

    /// For a conflict between the samples, rather than within one of them.
    QString conflictAmong(std::span<const Row> group, const SampleTable& samples) const
    {
        SplitSet all = 0;
        for (const Row sample : group)
            all |= conflictIn(samples.splits[sample]).isEmpty() ? samples.splits[sample] : 0;
        return conflictIn(all);
    }

private:
    QStringList m_names;
    QStringList m_roles;
};

} // namespace proofsheet

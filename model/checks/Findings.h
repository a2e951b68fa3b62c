#pragma once

#include "model/checks/Check.h"

namespace proofsheet {

/// What the checks found, by check, the worst of each first.
class Findings {
public:
    struct Group {
        const Check* check;
        std::vector<Finding> findings;
        MarkedRows rows;
    };
    using GroupPtr = std::shared_ptr<const Group>;

    /// In the order of checks(), without those that found nothing.
    const std::vector<GroupPtr>& groups() const { return m_groups; }
    const MarkedRows& rowsOf(const QString& check) const;
    std::vector<const Finding*> ofSample(Row sample) const;
    qint64 count(Severity severity) const;
    /// "2 errors, 10 warnings and 1 note".
    QString summary() const;

    /// Replaces what a check found before.
    void set(const Check& check, std::vector<Finding> findings);
    /// Only the findings about the marked samples, and those about no sample at all.
    Findings narrowed(std::span<const quint8> samples) const;

private:
    std::vector<GroupPtr> m_groups;
};

/// The file that a finding is about, relative to the dataset's root where it lies inside.
QString fileOf(const Finding& finding, const Snapshot& snapshot);
/// Its sample's name, or else its file.
QString placeOf(const Finding& finding, const Snapshot& snapshot);

/// What one of the checks that need no shapes finds, with its default threshold.
std::vector<Finding> runCheck(const Snapshot& snapshot, const Check& check);

/// Runs the checks of one stage, and keeps what the snapshot's findings hold of the others.
/// The annotation stage wants the snapshot's presence and sizes.
Result<Findings> runChecks(const Snapshot& snapshot, Check::Stage stage, const CheckSettings& settings,
                           Progress& progress);

} // namespace proofsheet

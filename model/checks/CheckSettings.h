#pragma once

#include "model/base/Result.h"

#include <QMap>

#include <span>

namespace proofsheet {

struct CheckSettings {
    /// Only those that differ from their default.
    QMap<QString, double> thresholds;
    QStringList muted;

    double threshold(const QString& check) const;
    /// From "box-tiny=4".
    Result<> setThreshold(const QString& assignment);

    bool operator==(const CheckSettings&) const = default;
};

/// The id, or an error that suggests the nearest.
Result<QString> knownCheck(const QString& id);

} // namespace proofsheet

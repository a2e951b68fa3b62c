#pragma once

#include "tests/support/harness/Suite.h"

#include <nlohmann/json.hpp>

namespace proofsheet::test {

struct Outcome {
    int status = -1;
    QString out;
    QString err;

    nlohmann::json json() const { return nlohmann::json::parse(out.toStdString()); }
    QStringList lines() const { return out.split(u'\n', Qt::SkipEmptyParts); }
};

QString programPath();

/// Runs a line of bash in `folder`, with the real program on the PATH and no display.
Outcome runShell(const QString& line, const QString& folder);

} // namespace proofsheet::test

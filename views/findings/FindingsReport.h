#pragma once

#include "model/checks/Findings.h"

namespace proofsheet {

/// One HTML page that needs no other file, with pictures of each check's worst cases.
QByteArray findingsReport(const Findings& findings, const Snapshot& snapshot);

} // namespace proofsheet

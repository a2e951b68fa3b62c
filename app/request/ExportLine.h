#pragma once

#include "app/request/Request.h"
#include "loaders/export/ExportOptions.h"

namespace proofsheet {

/// The spellings of the export options' values, in the order of their enums.
QStringList imageModeNames();
QStringList yoloTaskNames();
QStringList labelColumnNames();

/// The command that makes this export, quoted for a POSIX shell.
QString exportLine(const Request& request, const ExportOptions& options);

} // namespace proofsheet

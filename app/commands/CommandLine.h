#pragma once

#include "app/request/Request.h"

#include <QCoreApplication>

namespace proofsheet {

using WindowLauncher = int (*)(int& argc, char** argv, const Request& request);

/// Runs the command that the arguments name, or else the window. Gives the exit status.
int runCommandLine(int argc, char** argv, WindowLauncher launchWindow);

} // namespace proofsheet

#pragma once

#include "app/request/Request.h"

namespace proofsheet {

/// Runs the window until it is closed, and gives the exit status.
int launchWindow(int& argc, char** argv, const Request& request);

} // namespace proofsheet

#pragma once

#include "model/evaluation/Confusion.h"
#include "model/evaluation/Evaluation.h"
#include "views/charts/Chart.h"

namespace proofsheet {

/// The curves are those of `category`, or with -1 the mean over all classes.
QList<Chart*> evaluationCharts(const Evaluation& evaluation, const Confusion& confusion,
                               const Dataset& dataset, int category);

} // namespace proofsheet

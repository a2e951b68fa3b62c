#include "model/dataset/Snapshot.h"

#include "model/evaluation/Predictions.h"

namespace proofsheet {

const ObjectTable& Snapshot::predictedObjects() const
{
    static const ObjectTable none;
    return predictions ? predictions->dataset.objects : none;
}

RowRange Snapshot::predictionsOf(Row sample) const
{
    const RowRange rows = predictedObjects().ofSample[sample];
    return {rows.first + truthCount(), rows.past + truthCount()};
}

bool Snapshot::isShown(Row object) const
{
    return !isPrediction(object) || !matches
           || predictions->scores[object - truthCount()] >= matches->thresholds.score;
}

} // namespace proofsheet

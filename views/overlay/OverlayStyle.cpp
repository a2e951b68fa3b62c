#include "views/overlay/OverlayStyle.h"

namespace proofsheet {

OverlayStyle OverlayStyle::of(const Snapshot& snapshot, const SelectionPtr& selection)
{
    return {{.dataset = snapshot.dataset, .predictions = snapshot.predictions, .matches = snapshot.matches},
            selection && selection->matching.isAboutObjects ? selection : nullptr};
}

bool OverlayStyle::isMatching(Row object) const
{
    if (onlyObject != noRow)
        return object == onlyObject;
    return !selection || selection->matches(object)
           || (snapshot.isPrediction(object) && !selection->matching.includesPredictions);
}

bool OverlayStyle::shows(Row object) const
{
    // A scene may outlive its predictions by a frame.
    if (object >= snapshot.objectCount()
        || (snapshot.isPrediction(object) && !layers.testFlag(Layer::Predictions)))
        return false;
    return object == onlyObject || (snapshot.isShown(object) && (!hidesOthers || isMatching(object)));
}

} // namespace proofsheet

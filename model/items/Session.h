#pragma once

#include "model/items/Checker.h"
#include "model/items/Comparer.h"
#include "model/items/Focus.h"
#include "model/items/ItemModel.h"
#include "model/items/Previewer.h"
#include "model/items/Reviewer.h"

namespace proofsheet {

/// All the state of one window, with no widget in it. Views read it and ask it for changes.
struct Session {
    JobBoard jobs;
    Browser browser;
    Focus focus{browser};
    ItemModel samples{browser, Field::Sample};
    ItemModel objects{browser, Field::Object};
    Checker checker{browser, jobs};
    Reviewer reviewer{browser};
    Previewer previewer{browser, jobs};
    Comparer comparer{browser};
};

} // namespace proofsheet

#pragma once

#include "app/request/Request.h"
#include "model/items/Browser.h"

namespace proofsheet {

/// What was on screen when the user asked for an export.
struct ExportScope {
    Request request;
    Browser::Shown shown;
    /// The selected images or objects.
    MarkedRows chosen;
    Transform transform;

    /// The filter's selection, cut down to the chosen rows.
    Selection chosenSelection() const;
    /// A query for exactly the chosen images; nothing when their names do not make a short and exact one.
    std::optional<QString> chosenQuery() const;
};

} // namespace proofsheet

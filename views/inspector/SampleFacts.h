#pragma once

#include "model/scene/Scene.h"

#include <QPalette>

namespace proofsheet {

/// All that is known about a sample and one of its objects, as HTML in which the dataset's text is
/// escaped. A link's address is "query:" and a percent-encoded query. `scene` and `object` may be absent.
QString sampleFacts(const Snapshot& snapshot, Row sample, const Scene* scene, const QPalette& palette);
QString objectFacts(const Snapshot& snapshot, Row row, const Scene* scene, const QPalette& palette);

} // namespace proofsheet

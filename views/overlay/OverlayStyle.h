#pragma once

#include "model/query/Selection.h"

namespace proofsheet {

enum class Layer {
    Boxes = 1,
    Masks = 2,
    ClassMasks = 4,
    Keypoints = 8,
    Labels = 16,
    Attributes = 32,
    Predictions = 64
};
Q_DECLARE_FLAGS(Layers, Layer)

constexpr Layers allLayers = Layers::fromInt(127);

/// What to draw over a picture, and how.
struct OverlayStyle {
    enum Detail {
        /// Thin lines, and no text unless there is room.
        Thumbnail,
        Full,
    };

    /// Only its dataset, predictions and matches matter.
    Snapshot snapshot;
    /// Objects that it does not match are dimmed. May be null.
    SelectionPtr selection;
    Layers layers = allLayers;
    bool hidesOthers = false;
    Detail detail = Full;
    /// When set, all other objects count as not matching.
    Row onlyObject = noRow;

    static OverlayStyle of(const Snapshot& snapshot, const SelectionPtr& selection);

    bool isMatching(Row object) const;
    bool shows(Row object) const;

    bool operator==(const OverlayStyle&) const = default;
};

} // namespace proofsheet

#pragma once

#include "model/items/Focus.h"
#include "views/overlay/OverlayStyle.h"

#include <QFont>

namespace proofsheet {

/// A canvas's picture with its annotations, and all that they depend on. Workers draw it, so that
/// neither a large screen nor a crowded image holds up the window.
struct Backdrop {
    ViewedScenePtr viewed;
    QTransform viewFromImage;
    QSize size;
    double pixelRatio = 1;
    OverlayStyle style;
    double brightness = 1;
    double gamma = 1;
    QColor ground;
    QFont font;

    /// A band on each core. It draws into `spare` if that has the size, which saves clearing new memory.
    QImage draw(QImage spare) const;
    bool operator==(const Backdrop&) const = default;
};

} // namespace proofsheet

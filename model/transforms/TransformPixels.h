#pragma once

#include "model/transforms/Operation.h"
#include "model/transforms/Tensor.h"

#include <optional>

namespace proofsheet {

struct PixelRequest {
    /// Work from no more pixels than this on a side; 0 for the exact result.
    int draftSide = 0;
    bool wantsPicture = true;
    /// Even if the plan makes no tensor; it then holds the levels 0 to 255.
    bool wantsTensor = false;
};

struct TransformedPixels {
    /// For a tensor, its range stretched to what a screen shows.
    QImage picture;
    std::optional<Tensor> tensor;
};

/// `pixels` may be a reduced copy of an image of `size`; the result is then reduced too.
TransformedPixels transformPixels(const QImage& pixels, QSize size, const op::Plan& plan,
                                  const PixelRequest& request = {});

} // namespace proofsheet

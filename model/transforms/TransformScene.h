#pragma once

#include "model/scene/Scene.h"
#include "model/transforms/Pipeline.h"
#include "model/transforms/TransformPixels.h"

namespace proofsheet {

/// A pipeline together with the seed of its random steps.
struct Transform {
    Pipeline pipeline;
    quint64 seed = 0;

    bool isActive() const { return pipeline.isActive(); }
    Result<op::Plan> planFor(const Dataset& dataset, Row sample, QSize size) const
    {
        return pipeline.plan(size, seed, dataset.samples.name[sample]);
    }

    bool operator==(const Transform&) const = default;
};

/// Moves an object through one operation on an image of `size`. False when nothing of it is left.
/// With `isDraft` a mask's outline moves in its place, which is quick and close.
bool transformObject(SceneObject& object, const op::Operation& operation, QSize size,
                     const Category& category, bool isDraft);

/// The scene as the model would see it. Objects that leave the picture are gone. Exact results
/// have no outlines until they are traced.
Result<Scene> transformScene(const Scene& scene, const Transform& transform, const Dataset& dataset,
                             const PixelRequest& request = {});

/// For each keypoint, the one that it becomes in a mirror.
std::vector<int> mirroredKeypoints(const Category& category);

} // namespace proofsheet

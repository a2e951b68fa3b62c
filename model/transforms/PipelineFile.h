#pragma once

#include "model/transforms/Pipeline.h"

namespace proofsheet {

/// A saved pipeline: versioned JSON that keeps the steps that are switched off too.
QByteArray pipelineToJson(const Pipeline& pipeline);
Result<Pipeline> pipelineFromJson(const QByteArray& json);

Result<Pipeline> loadPipeline(const QString& path);

} // namespace proofsheet

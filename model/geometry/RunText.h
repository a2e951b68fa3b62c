#pragma once

#include <QtGlobal>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace proofsheet {

/// COCO's compressed spelling of run lengths.
std::string encodeRuns(std::span<const qint64> runs);
std::optional<std::vector<qint64>> decodeRuns(std::string_view text);

} // namespace proofsheet

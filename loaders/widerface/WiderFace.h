#pragma once

#include "loaders/Format.h"

#include <array>

namespace proofsheet::widerface {

/// In the order of the dataset's own readme. torchvision and Datumaro name the last three otherwise.
constexpr std::array<std::string_view, 6> attributeNames{"blur",    "expression", "illumination",
                                                         "invalid", "occlusion",  "pose"};

Detection detect(const Survey& survey);
Result<Dataset> read(const ReadContext& context);
Result<> write(ExportJob& job);

} // namespace proofsheet::widerface

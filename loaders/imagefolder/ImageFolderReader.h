#pragma once

#include "loaders/Format.h"

namespace proofsheet::imagefolder {

Detection detect(const Survey& survey);
Result<Dataset> read(const ReadContext& context);

} // namespace proofsheet::imagefolder

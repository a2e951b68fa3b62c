#pragma once

#include "loaders/Format.h"

namespace proofsheet::labelme {

Detection detect(const Survey& survey);
Result<Dataset> read(const ReadContext& context);
Result<> write(ExportJob& job);

} // namespace proofsheet::labelme

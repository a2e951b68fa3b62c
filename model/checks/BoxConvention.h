#pragma once

#include "model/dataset/Dataset.h"

namespace proofsheet {

/// One finding for each split's worth of boxes that are mostly written in another convention.
std::vector<Finding> findBoxConventions(const Dataset& dataset);

/// For each of the dataset's image folders, whether such a finding covers its boxes.
std::vector<bool> misreadFolders(const Dataset& dataset);

} // namespace proofsheet

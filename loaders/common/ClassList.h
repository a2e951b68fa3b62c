#pragma once

#include "model/dataset/Dataset.h"

namespace proofsheet {

/// The twenty classes of the VOC challenge, in their official order.
const QStringList& vocClasses();

/// From a file with one class a line; "voc" gives vocClasses().
Result<QStringList> readClassList(const Source& source, const QString& path);

/// Makes `names` the dataset's classes, in that order. Classes that have only numbers take their
/// names from it. A class that is in use but not among them is an error.
Result<> imposeClasses(Dataset& dataset, const QStringList& names);

} // namespace proofsheet

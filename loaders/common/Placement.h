#pragma once

#include "loaders/Format.h"

namespace proofsheet {

/// What the names of the folders above some annotations say about them.
struct Placement {
    /// The dataset's top folder.
    QString root;
    /// Where the images are looked for: the folder itself, or the one above "annotations".
    QString base;
    /// The name of a folder such as "valid", or nothing.
    QString split;
    /// The name of a folder such as "VOC2007", or nothing.
    QString collection;
    /// The same for folders that differ only in split or collection, and so are parts of one dataset.
    QString family;
};

Placement placementOf(const Survey& survey, const QString& folder);

/// One reading for each family among the folders. For a single file, that file.
std::vector<Reading> readingsByFamily(const Survey& survey, const QStringList& folders,
                                      Reading::Confidence confidence = Reading::Certain);

/// Whether the path within the survey suggests a model's output rather than ground truth.
bool soundsLikePredictions(const Survey& survey, const QString& file);

} // namespace proofsheet

#pragma once

#include "loaders/Format.h"
#include "model/images/ImageFinder.h"

namespace proofsheet {

struct ImageQuest {
    /// The folder that the annotations belong to.
    QString base;
    /// The split, as the dataset spells it.
    QString label;
    /// Where the format's own layouts keep images, tried before the usual places.
    QStringList candidates;
    const TextColumn& names;
    RowRange rows;
};

/// The folder that the names are relative to. A folder counts only if some of the images are in it,
/// and never when it is named after another split.
ImageFolder findImageFolder(const ReadContext& context, const ImageQuest& quest);

/// With forward slashes and no leading "./".
std::string tidyImageName(std::string_view name);

} // namespace proofsheet

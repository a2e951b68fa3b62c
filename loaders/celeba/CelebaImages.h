#pragma once

#include "loaders/common/ImageSearch.h"

namespace proofsheet::celeba {

constexpr QSize alignedSize(178, 218);

/// CelebA's image sets share their file names, so only the real sizes tell them apart.
struct ImageSet {
    enum Kind { Aligned, Wild, Resized };

    Kind kind = Aligned;
    /// Empty when no images were found.
    QString folder;
    /// For `info`.
    QString note;
};

/// The aligned images, unless the options ask for the others or only those are there.
ImageSet chooseImages(const ReadContext& context, const TextColumn& names);

} // namespace proofsheet::celeba

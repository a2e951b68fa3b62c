#pragma once

#include "loaders/common/ImageSearch.h"

namespace proofsheet::yolo {

/// Images that share a folder, each with the label file that it would have.
struct Part {
    struct Entry {
        /// Relative to the image folder.
        QString image;
        /// Relative to the label folder; empty when it is known that there is none.
        QString labelFile;
    };

    ImageFolder images;
    QString labelFolder;
    std::vector<Entry> entries;
    std::optional<SourceFile> list;
};

/// From a folder of images, a folder of labels, or a text file that lists images.
Result<Part> partAt(const ReadContext& context, const QString& place, const QString& label);

} // namespace proofsheet::yolo

#pragma once

#include <QString>

#include <optional>

namespace proofsheet {

/// Everything that decides what opening gives. Only the path is needed.
struct OpenOptions {
    enum class CelebaImages { Automatic, Aligned, Wild };

    /// A dataset's folder, or one annotation file.
    QString path;
    QString format;
    /// Which of the rival readings, from 1; 0 takes the first without choosing it.
    int reading = 0;
    QString imageRoot;
    std::optional<int> vocOrigin;
    CelebaImages celebaImages = CelebaImages::Automatic;

    /// Reads the annotations of images with an EXIF orientation in the other frame.
    bool switchesExifFrame = false;
    /// A file with one class a line, or "voc": fixes the classes and their order.
    QString classes;
    bool withBackground = false;
    QString idColumn;
    QString labelColumn;

    bool operator==(const OpenOptions&) const = default;
};

} // namespace proofsheet

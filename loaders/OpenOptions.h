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

    bool operator==(const OpenOptions&) const = default;
};

} // namespace proofsheet

#pragma once

#include "model/files/Source.h"

#include <functional>

namespace proofsheet {

struct WalkedFolder {
    QString path;
    FileStamp stamp;
    int depth = 0;
    std::vector<FolderEntry> entries;
    /// Why it could not be listed.
    std::optional<Error> problem;
};

struct WalkLimits {
    int depth = 8;
    size_t folders = Source::everything;
    /// How many entries of a folder to list; all of them when empty.
    std::function<size_t(const QString&)> entries;
};

/// The folders below `root`, shallow ones first and then by path. Links are followed, but not in
/// a circle.
std::vector<WalkedFolder> walk(const Source& source, const QString& root, const WalkLimits& limits);

/// The path within `root` of each file whose name is wanted, in no particular order.
QStringList filesBelow(const Source& source, const QString& root,
                       const std::function<bool(QStringView)>& isWanted, const WalkLimits& limits = {});

} // namespace proofsheet

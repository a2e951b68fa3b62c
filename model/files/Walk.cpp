#include "model/files/Walk.h"

#include "model/base/Parallel.h"
#include "model/files/Path.h"

#include <QHash>

namespace proofsheet {

std::vector<WalkedFolder> walk(const Source& source, const QString& root, const WalkLimits& limits)
{
    std::vector<WalkedFolder> folders;
    QMultiHash<quint64, QString> seen;
    QStringList level{root};
    for (int depth = 0; depth <= limits.depth && !level.isEmpty(); ++depth) {
        // A link can also lead to a folder above the root, and from there back in.
        for (QString above = root; depth == 1 && above.size() > 1 && above.contains(u'/');) {
            above = path::parent(above);
            if (const std::optional<FileStamp> stamp = source.stat(above))
                seen.insert(stamp->identity, above);
        }
        const size_t first = folders.size();
        level.sort();
        for (const QString& folder : std::as_const(level)) {
            const auto stamp = folders.size() < limits.folders ? source.stat(folder) : std::nullopt;
            const auto encloses = [&](const QString& other) { return path::isInside(folder, other); };
            if (!stamp || std::ranges::any_of(seen.values(stamp->identity), encloses))
                continue;
            seen.insert(stamp->identity, folder);
            folders.push_back({folder, *stamp, depth});
        }
        const std::span added = std::span(folders).subspan(first);
        parallelFor(added.size(), [&](size_t index) {
            WalkedFolder& folder = added[index];
            if (auto entries = source.list(folder.path,
                                           limits.entries ? limits.entries(folder.path) : Source::everything))
                folder.entries = std::move(*entries);
            else
                folder.problem = entries.error();
        });
        level.clear();
        for (const WalkedFolder& folder : added) {
            for (const FolderEntry& entry : folder.entries) {
                if (entry.isFolder && entry.name != "__MACOSX"_L1)
                    level.append(path::join(folder.path, entry.name));
            }
        }
    }
    return folders;
}

QStringList filesBelow(const Source& source, const QString& root,
                       const std::function<bool(QStringView)>& isWanted, const WalkLimits& limits)
{
    QStringList files;
    for (WalkedFolder& walked : walk(source, root, limits)) {
        const QString within = path::relative(walked.path, root);
        for (const FolderEntry& entry : std::exchange(walked.entries, {})) {
            if (!entry.isFolder && isWanted(entry.name))
                files.append(path::join(within, entry.name));
        }
    }
    return files;
}

} // namespace proofsheet

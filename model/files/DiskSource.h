#pragma once

#include "model/files/Source.h"

namespace proofsheet {

/// The file system, through POSIX: QFile cannot read by offset from several threads, and
/// QDirIterator is several times slower on a folder of 200,000 images.
class DiskSource final : public Source {
public:
    Result<std::vector<FolderEntry>> list(const QString& folder, size_t most) const override;
    std::optional<FileStamp> stat(const QString& path) const override;
    Result<FilePtr> open(const QString& path) const override;
};

/// The same as `source`, for the content of many small files in one folder: the system then looks up only
/// their last names. Each thread is faster with one of its own.
SourcePtr nearFolder(SourcePtr source, const QString& folder);

} // namespace proofsheet

#pragma once

#include "model/files/DiskSource.h"

#include <map>
#include <mutex>

namespace proofsheet {

class ZipArchive;

/// The file system with each zip archive shown as a folder: /data/val2017.zip/val2017/1.jpg.
/// An archive that lies beside its unpacked copy stays a file.
class ArchiveSource final : public Source {
public:
    Result<std::vector<FolderEntry>> list(const QString& folder, size_t most) const override;
    std::optional<FileStamp> stat(const QString& path) const override;
    Result<FilePtr> open(const QString& path) const override;

private:
    struct Place {
        QString archive;
        FileStamp stamp;
        QString inner;
    };
    struct Opened {
        FileStamp stamp;
        Result<std::shared_ptr<ZipArchive>> archive;
    };

    /// Nothing for a path that leads through no archive.
    std::optional<Place> placeOf(const QString& path) const;
    Result<std::shared_ptr<ZipArchive>> archiveAt(const Place& place) const;

    DiskSource m_disk;
    mutable std::mutex m_mutex;
    mutable std::map<QString, Opened> m_archives;
};

} // namespace proofsheet

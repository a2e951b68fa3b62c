#pragma once

#include "model/files/Source.h"

#include <QHash>

#include <mutex>

struct zip;

namespace proofsheet {

/// One zip file's table of contents, and the way to its entries. Thread-safe.
class ZipArchive : public std::enable_shared_from_this<ZipArchive> {
public:
    /// Above this, an entry is inflated to a temporary file, and may not expand more than mostExpansion
    /// times.
    static constexpr qint64 largestInMemory = 32 << 20;
    static constexpr qint64 mostExpansion = 400;

    static Result<std::shared_ptr<ZipArchive>> open(const QString& path, const FileStamp& stamp);

    ZipArchive(zip* handle, QString path, const FileStamp& stamp);
    ~ZipArchive();
    Q_DISABLE_COPY_MOVE(ZipArchive)

    /// Paths are within the archive; its top is the empty one.
    const std::vector<FolderEntry>* entriesOf(const QString& folder) const;
    std::optional<FileStamp> stat(const QString& inner) const;
    Result<FilePtr> openEntry(const QString& inner) const;

    /// Hands over the first `length` bytes of an entry, a part at a time.
    Result<> inflate(quint64 index, qint64 length, const std::function<bool(QByteArray)>& take) const;
    /// A whole entry, faster and on any number of threads. False for a large one, another method of
    /// compression, or damage, which inflate() then names.
    bool inflateAtOnce(quint64 index, std::span<char> into) const;

private:
    QByteArray deflatedBytes(quint64 index, quint32& checksum) const;
    std::vector<FolderEntry>& addFolder(const QString& folder);

    zip* m_handle;
    QString m_path;
    FileStamp m_stamp;
    /// libzip's handle serves one thread at a time.
    mutable std::mutex m_mutex;
    QHash<QString, quint64> m_files;
    QHash<QString, std::vector<FolderEntry>> m_folders;
};

} // namespace proofsheet

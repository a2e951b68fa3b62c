#pragma once

#include "model/base/Result.h"

#include <QByteArray>

#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace proofsheet {

/// What tells one state of a file from the next.
struct FileStamp {
    qint64 size = 0;
    qint64 modifiedNanoseconds = 0;
    /// The same for every path that leads to one file.
    quint64 identity = 0;
    bool isFolder = false;
    /// Then `identity` is a hash of the file's bytes, and there is no time.
    bool isOfContent = false;

    bool operator==(const FileStamp&) const = default;
};

/// All of a file. A small one is stamped by its bytes, which costs less than asking the system about it.
struct FileContent {
    static constexpr qsizetype largestSmall = 16 << 10;

    QByteArray bytes;
    FileStamp stamp;

    static FileContent ofSmall(QByteArray bytes);
};

struct FolderEntry {
    QString name;
    bool isFolder = false;
};

/// An open file, read by offset from any thread.
class File {
public:
    File(QString path, FileStamp stamp, qint64 size) : m_path(std::move(path)), m_stamp(stamp), m_size(size)
    {}
    virtual ~File() = default;
    Q_DISABLE_COPY_MOVE(File)

    const QString& path() const { return m_path; }
    /// As it was when the file was opened.
    const FileStamp& stamp() const { return m_stamp; }
    qint64 size() const { return m_size; }

    /// Fills all of `into`, or fails.
    virtual Result<> read(qint64 offset, std::span<char> into) const = 0;
    /// Whether the path leads to these bytes for any program, so that they can be linked to.
    virtual bool isOnDisk() const { return false; }
    /// Stops at the end of the file.
    Result<QByteArray> bytes(qint64 offset, qint64 length) const;

private:
    QString m_path;
    FileStamp m_stamp;
    qint64 m_size;
};

using FilePtr = std::shared_ptr<const File>;

/// `content` in place of what `original` holds, such as the same text in another encoding.
FilePtr fileInMemory(const File& original, QByteArray content);

/// The only way to a dataset's files, and it cannot write. Paths are absolute. Thread-safe.
class Source {
public:
    static constexpr size_t everything = std::numeric_limits<size_t>::max();
    /// The most that is read into memory in one piece.
    static constexpr qint64 largestWholeFile = qint64(2) << 30;

    Source() = default;
    virtual ~Source() = default;
    Q_DISABLE_COPY_MOVE(Source)

    /// In no particular order, and without hidden entries.
    virtual Result<std::vector<FolderEntry>> list(const QString& folder, size_t most) const = 0;
    virtual std::optional<FileStamp> stat(const QString& path) const = 0;
    virtual Result<FilePtr> open(const QString& path) const = 0;
    virtual Result<FileContent> content(const QString& path) const;

    Result<QByteArray> read(const QString& path) const;
    bool isFile(const QString& path) const;
    bool isFolder(const QString& path) const;
    /// Fails when the path no longer leads to what was opened.
    Result<> confirmUnchanged(const QString& path, const FileStamp& stamp) const;
};

using SourcePtr = std::shared_ptr<const Source>;

Result<QByteArray> readWhole(const File& file);

tl::unexpected<Error> changedOnDisk(const QString& path);

} // namespace proofsheet

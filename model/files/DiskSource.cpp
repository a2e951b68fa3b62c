#include "model/files/DiskSource.h"

#include "model/files/Path.h"

#include <QFile>
#include <QScopeGuard>

#include <cerrno>
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace proofsheet {
namespace {

FileStamp stampOf(const struct stat& status)
{
    return {status.st_size, status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec,
            quint64(status.st_ino) ^ (quint64(status.st_dev) << 48), S_ISDIR(status.st_mode)};
}

tl::unexpected<Error> systemFailure(const QString& path)
{
    const int number = errno;
    return fail(qt_error_string(number), path, number == ENOENT ? Error::Code::Missing : Error::Code::Failed);
}

class DiskFile final : public File {
public:
    DiskFile(const QString& path, const FileStamp& stamp, int descriptor)
        : File(path, stamp, stamp.size), m_descriptor(descriptor)
    {}
    ~DiskFile() override { ::close(m_descriptor); }
    Q_DISABLE_COPY_MOVE(DiskFile)

    bool isOnDisk() const override { return true; }

    Result<> read(qint64 offset, std::span<char> into) const override
    {
        while (!into.empty()) {
            const ssize_t got = ::pread(m_descriptor, into.data(), into.size(), offset);
            if (got == 0)
                return changedOnDisk(path());
            if (got < 0 && errno != EINTR)
                return systemFailure(path());
            if (got > 0) {
                into = into.subspan(got);
                offset += got;
            }
        }
        return {};
    }

private:
    int m_descriptor;
};

/// `name` leads from the folder with that descriptor to the file.
int openForReading(int folder, QStringView name)
{
    // Without O_NONBLOCK, a named pipe in a dataset would hang the reader.
    return ::openat(folder, name.toLocal8Bit().constData(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

/// With the fewest calls to the system. Empty when they leave any doubt, which the usual way then settles.
QByteArray bytesIfSmall(int folder, QStringView name)
{
    const int descriptor = openForReading(folder, name);
    if (descriptor < 0)
        return {};
    const auto closeFile = qScopeGuard([&] { ::close(descriptor); });
    thread_local std::vector<char> buffer(FileContent::largestSmall);
    const ssize_t size = ::pread(descriptor, buffer.data(), buffer.size(), 0);
    // A read stops short at the end of the file, or else at the end of a block, as before a damaged one.
    constexpr ssize_t smallestBlock = 512;
    return size > 0 && size % smallestBlock != 0 ? QByteArray(buffer.data(), size) : QByteArray();
}

class FolderSource final : public Source {
public:
    FolderSource(SourcePtr source, QString folder, int descriptor)
        : m_source(std::move(source)), m_folder(std::move(folder)), m_descriptor(descriptor)
    {}
    ~FolderSource() override { ::close(m_descriptor); }
    Q_DISABLE_COPY_MOVE(FolderSource)

    Result<std::vector<FolderEntry>> list(const QString& folder, size_t most) const override
    {
        return m_source->list(folder, most);
    }
    std::optional<FileStamp> stat(const QString& path) const override { return m_source->stat(path); }
    Result<FilePtr> open(const QString& path) const override { return m_source->open(path); }
    Result<FileContent> content(const QString& path) const override
    {
        QByteArray bytes = path.startsWith(m_folder)
                               ? bytesIfSmall(m_descriptor, QStringView(path).sliced(m_folder.size()))
                               : QByteArray();
        return bytes.isEmpty() ? m_source->content(path) : FileContent::ofSmall(std::move(bytes));
    }

private:
    SourcePtr m_source;
    /// With its last slash.
    QString m_folder;
    int m_descriptor;
};

} // namespace

SourcePtr nearFolder(SourcePtr source, const QString& folder)
{
    // This fails for a folder inside an archive.
    const int descriptor = ::open(QFile::encodeName(folder).constData(), O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    if (descriptor < 0)
        return source;
    return std::make_shared<FolderSource>(std::move(source), folder + u'/', descriptor);
}

Result<std::vector<FolderEntry>> DiskSource::list(const QString& folder, size_t most) const
{
    DIR* stream = ::opendir(QFile::encodeName(folder).constData());
    if (!stream)
        return systemFailure(folder);
    const auto closeStream = qScopeGuard([&] { ::closedir(stream); });
    std::vector<FolderEntry> entries;
    while (entries.size() < most) {
        const dirent* entry = ::readdir(stream);
        if (!entry)
            break;
        if (entry->d_name[0] == '.')
            continue;
        QString name = QString::fromUtf8(static_cast<const char*>(entry->d_name));
        const bool mayLeadToFolder = entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN;
        const bool leadsToFolder =
            entry->d_type == DT_DIR
            || (mayLeadToFolder && !path::isImage(name) && isFolder(path::join(folder, name)));
        entries.push_back({std::move(name), leadsToFolder});
    }
    return entries;
}

std::optional<FileStamp> DiskSource::stat(const QString& path) const
{
    struct stat status {};
    if (path.contains(QChar::Null) || ::stat(QFile::encodeName(path).constData(), &status) != 0)
        return std::nullopt;
    return stampOf(status);
}

Result<FilePtr> DiskSource::open(const QString& path) const
{
    const int descriptor = openForReading(AT_FDCWD, path);
    if (descriptor < 0)
        return systemFailure(path);
    struct stat status {};
    if (::fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        ::close(descriptor);
        return fail(u"not an ordinary file"_s, path);
    }
    return std::make_shared<DiskFile>(path, stampOf(status), descriptor);
}

} // namespace proofsheet

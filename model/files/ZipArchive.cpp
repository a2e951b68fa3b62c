#include "model/files/ZipArchive.h"

#include "model/files/DiskSource.h"
#include "model/files/Impostor.h"
#include "model/files/Path.h"

#include <QDir>
#include <QTemporaryFile>

#include <libdeflate.h>
#include <zip.h>

namespace proofsheet {
namespace {

using OpenEntry = std::unique_ptr<zip_file_t, int (*)(zip_file_t*)>;

/// Inflated when it is first read past its head, and only once.
class ZipEntry final : public File {
public:
    ZipEntry(std::shared_ptr<const ZipArchive> archive, quint64 index, const QString& path,
             const FileStamp& stamp)
        : File(path, stamp, stamp.size), m_archive(std::move(archive)), m_index(index)
    {}

    Result<> read(qint64 offset, std::span<char> into) const override
    {
        constexpr size_t head = 64 << 10;
        if (offset == 0 && qint64(into.size()) == size() && m_archive->inflateAtOnce(m_index, into))
            return {};
        if (offset == 0 && (into.size() <= head || qint64(into.size()) == size())) {
            return m_archive
                ->inflate(m_index, qint64(into.size()),
                          [&](const QByteArray& part) {
                              std::copy(part.begin(), part.end(), into.data());
                              into = into.subspan(part.size());
                              return true;
                          })
                .map_error([this](const Error& error) {
                    return Error{error.message, path(), error.code};
                });
        }
        std::call_once(m_once, [this] {
            m_inflated = size() > ZipArchive::largestInMemory ? inflateToDisk() : inflateToMemory();
        });
        return m_inflated.and_then([&](const FilePtr& file) { return file->read(offset, into); });
    }

private:
    Result<FilePtr> inflateToMemory() const
    {
        return readWhole(*this).map(
            [this](QByteArray content) { return fileInMemory(*this, std::move(content)); });
    }

    /// The file loses its name at once, so nothing is left behind however the program ends.
    Result<FilePtr> inflateToDisk() const
    {
        QTemporaryFile temporary(QDir::tempPath() + "/proofsheet-XXXXXX"_L1);
        const Result<> written = !temporary.open()
                                     ? fail(QString())
                                     : m_archive->inflate(m_index, size(), [&](const QByteArray& part) {
                                           return temporary.write(part) == part.size() && temporary.flush();
                                       });
        if (temporary.error() != QFile::NoError)
            return fail(
                phrase("it cannot be unpacked into %1 (%2)", QDir::tempPath(), temporary.errorString()),
                path());
        return written.and_then([&] { return DiskSource().open(temporary.fileName()); });
    }

    std::shared_ptr<const ZipArchive> m_archive;
    quint64 m_index;
    mutable std::once_flag m_once;
    mutable Result<FilePtr> m_inflated;
};

} // namespace

Result<std::shared_ptr<ZipArchive>> ZipArchive::open(const QString& path, const FileStamp& stamp)
{
    int code = 0;
    if (zip* handle = zip_open(QFile::encodeName(path).constData(), ZIP_RDONLY, &code))
        return std::make_shared<ZipArchive>(handle, path, stamp);
    const Result<QByteArray> head =
        DiskSource().open(path).and_then([](const FilePtr& file) { return file->bytes(0, 64); });
    if (!head)
        return fail(head.error());
    if (const QString impostor = describeImpostor(*head); !impostor.isEmpty())
        return fail(impostor, path);
    return fail(head->startsWith("PK") ? phrase("the archive ends at byte %1 without its table of contents; "
                                                "it is probably a download that was cut off",
                                                stamp.size)
                                       : u"this is not a zip archive"_s,
                path);
}

ZipArchive::ZipArchive(zip* handle, QString path, const FileStamp& stamp)
    : m_handle(handle), m_path(std::move(path)), m_stamp(stamp)
{
    const auto count = quint64(zip_get_num_entries(handle, 0));
    m_files.reserve(qsizetype(count));
    addFolder({});
    for (quint64 index = 0; index < count; ++index) {
        QString name = QString::fromUtf8(zip_get_name(handle, index, ZIP_FL_ENC_GUESS)).replace(u'\\', u'/');
        while (name.startsWith("./"_L1) || name.startsWith(u'/'))
            name.remove(0, name.indexOf(u'/') + 1);
        // This leaves out hidden files, and with them any name that climbs by "..".
        if (name.startsWith(u'.') || name.contains("/."_L1) || name.contains("//"_L1)
            || name.count(u'/') > 64)
            continue;
        std::vector<FolderEntry>& siblings = addFolder(path::parent(name));
        if (!name.isEmpty() && !name.endsWith(u'/') && !m_files.contains(name)) {
            siblings.push_back({path::fileName(name).toString()});
            m_files.insert(name, index);
        }
    }
}

ZipArchive::~ZipArchive()
{
    zip_discard(m_handle);
}

std::vector<FolderEntry>& ZipArchive::addFolder(const QString& folder)
{
    if (!folder.isEmpty() && !m_folders.contains(folder))
        addFolder(path::parent(folder)).push_back({path::fileName(folder).toString(), true});
    return m_folders[folder];
}

const std::vector<FolderEntry>* ZipArchive::entriesOf(const QString& folder) const
{
    const auto found = m_folders.find(folder);
    return found == m_folders.end() ? nullptr : &*found;
}

std::optional<FileStamp> ZipArchive::stat(const QString& inner) const
{
    FileStamp stamp{0, m_stamp.modifiedNanoseconds, m_stamp.identity ^ qHash(inner), true};
    if (m_folders.contains(inner))
        return stamp;
    const auto found = m_files.find(inner);
    zip_stat_t status;
    const std::scoped_lock lock(m_mutex);
    if (found == m_files.end() || zip_stat_index(m_handle, *found, 0, &status) != 0)
        return std::nullopt;
    stamp.size = qint64(std::min<quint64>(status.size, std::numeric_limits<qint64>::max()));
    stamp.isFolder = false;
    return stamp;
}

Result<FilePtr> ZipArchive::openEntry(const QString& inner) const
{
    const QString fullPath = path::join(m_path, inner);
    const std::optional<FileStamp> stamp = stat(inner);
    if (!stamp || stamp->isFolder)
        return fail(u"the archive has no such file"_s, fullPath, Error::Code::Missing);
    if (stamp->size > largestInMemory && stamp->size / mostExpansion > m_stamp.size)
        return fail(phrase("it would expand to more than %1 times the archive's size, which is the limit",
                           mostExpansion),
                    fullPath, Error::Code::TooLarge);
    return std::make_shared<ZipEntry>(shared_from_this(), m_files[inner], fullPath, *stamp);
}

QByteArray ZipArchive::deflatedBytes(quint64 index, quint32& checksum) const
{
    const std::scoped_lock lock(m_mutex);
    zip_stat_t status;
    if (zip_stat_index(m_handle, index, 0, &status) != 0 || status.comp_method != ZIP_CM_DEFLATE
        || status.comp_size > quint64(std::min(largestInMemory, m_stamp.size)))
        return {};
    checksum = status.crc;
    const OpenEntry entry(zip_fopen_index(m_handle, index, ZIP_FL_COMPRESSED), zip_fclose);
    QByteArray bytes(qsizetype(status.comp_size), Qt::Uninitialized);
    return entry && zip_fread(entry.get(), bytes.data(), bytes.size()) == bytes.size() ? bytes : QByteArray();
}

bool ZipArchive::inflateAtOnce(quint64 index, std::span<char> into) const
{
    quint32 checksum = 0;
    const QByteArray bytes = deflatedBytes(index, checksum);
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    return !bytes.isEmpty() && inflater
           && libdeflate_deflate_decompress(inflater.get(), bytes.constData(), bytes.size(), into.data(),
                                            into.size(), nullptr)
                  == LIBDEFLATE_SUCCESS
           && libdeflate_crc32(0, into.data(), into.size()) == checksum;
}

Result<> ZipArchive::inflate(quint64 index, qint64 length, const std::function<bool(QByteArray)>& take) const
{
    const std::scoped_lock lock(m_mutex);
    const OpenEntry entry(zip_fopen_index(m_handle, index, 0), zip_fclose);
    if (!entry)
        return fail(phrase("it cannot be read from the archive (%1)", zip_strerror(m_handle)), m_path);
    const auto damaged = [&] {
        return fail(phrase("the archive is damaged (%1)", zip_file_strerror(entry.get())), m_path);
    };
    while (length > 0) {
        QByteArray part(std::min<qint64>(length, 1 << 20), Qt::Uninitialized);
        if (zip_fread(entry.get(), part.data(), part.size()) != part.size())
            return damaged();
        length -= part.size();
        if (!take(std::move(part)))
            return cancellation();
    }
    // The checksum is compared only on reading past the end.
    char beyond = 0;
    return zip_fread(entry.get(), &beyond, 1) < 0 ? damaged() : Result<>();
}

} // namespace proofsheet

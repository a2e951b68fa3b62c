#include "model/files/Source.h"

#include <algorithm>

#include <xxhash.h>

namespace proofsheet {
namespace {

class MemoryFile final : public File {
public:
    MemoryFile(const File& original, QByteArray content)
        : File(original.path(), original.stamp(), content.size()), m_content(std::move(content))
    {}

    Result<> read(qint64 offset, std::span<char> into) const override
    {
        if (offset + qint64(into.size()) > size())
            return changedOnDisk(path());
        std::copy_n(m_content.constData() + offset, into.size(), into.data());
        return {};
    }

private:
    QByteArray m_content;
};

} // namespace

FileContent FileContent::ofSmall(QByteArray bytes)
{
    const FileStamp stamp{
        .size = bytes.size(), .identity = XXH3_64bits(bytes.constData(), bytes.size()), .isOfContent = true};
    return {std::move(bytes), stamp};
}

Result<QByteArray> File::bytes(qint64 offset, qint64 length) const
{
    QByteArray result(std::max<qint64>(0, std::min(length, m_size - offset)), Qt::Uninitialized);
    return read(offset, {result.data(), size_t(result.size())}).map([&] { return std::move(result); });
}

FilePtr fileInMemory(const File& original, QByteArray content)
{
    return std::make_shared<MemoryFile>(original, std::move(content));
}

Result<QByteArray> readWhole(const File& file)
{
    if (file.size() > Source::largestWholeFile)
        return fail(u"the file is larger than the limit of 2 GiB"_s, file.path(), Error::Code::TooLarge);
    return file.bytes(0, file.size());
}

tl::unexpected<Error> changedOnDisk(const QString& path)
{
    return fail(u"the file has changed since it was opened"_s, path, Error::Code::SourceChanged);
}

Result<FileContent> Source::content(const QString& path) const
{
    return open(path).and_then([](const FilePtr& file) {
        return readWhole(*file).map([&](QByteArray bytes) {
            return bytes.size() <= FileContent::largestSmall ? FileContent::ofSmall(std::move(bytes))
                                                             : FileContent{std::move(bytes), file->stamp()};
        });
    });
}

Result<QByteArray> Source::read(const QString& path) const
{
    return open(path).and_then([](const FilePtr& file) { return readWhole(*file); });
}

bool Source::isFile(const QString& path) const
{
    const auto stamp = stat(path);
    return stamp && !stamp->isFolder;
}

bool Source::isFolder(const QString& path) const
{
    const auto stamp = stat(path);
    return stamp && stamp->isFolder;
}

Result<> Source::confirmUnchanged(const QString& path, const FileStamp& stamp) const
{
    const bool isSame =
        stamp.isOfContent ? content(path).value_or(FileContent()).stamp == stamp : stat(path) == stamp;
    return isSame ? Result<>() : changedOnDisk(path);
}

} // namespace proofsheet

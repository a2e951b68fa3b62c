#include "model/files/ArchiveSource.h"

#include "model/files/Path.h"
#include "model/files/ZipArchive.h"

#include <QDir>

namespace proofsheet {

std::optional<ArchiveSource::Place> ArchiveSource::placeOf(const QString& path) const
{
    for (qsizetype dot = 0; (dot = path.indexOf(u'.', dot + 1)) > 0;) {
        const qsizetype end = dot + 4;
        if (end > path.size() || (end < path.size() && path[end] != u'/')
            || !path::hasExtension(QStringView(path).first(end), u"zip"))
            continue;
        if (const auto stamp = m_disk.stat(path.first(end)); stamp && !stamp->isFolder)
            return Place{path.first(end), *stamp, QDir::cleanPath(path.sliced(end)).mid(1)};
    }
    return std::nullopt;
}

Result<std::shared_ptr<ZipArchive>> ArchiveSource::archiveAt(const Place& place) const
{
    const std::scoped_lock lock(m_mutex);
    Opened& opened = m_archives[place.archive];
    if (opened.stamp != place.stamp)
        opened = {place.stamp, ZipArchive::open(place.archive, place.stamp)};
    return opened.archive;
}

Result<std::vector<FolderEntry>> ArchiveSource::list(const QString& folder, size_t most) const
{
    if (most == 0)
        return {};
    if (const std::optional<Place> place = placeOf(folder)) {
        return archiveAt(*place).and_then([&](const auto& archive) -> Result<std::vector<FolderEntry>> {
            const std::vector<FolderEntry>* entries = archive->entriesOf(place->inner);
            if (!entries)
                return fail(u"the archive has no such folder"_s, folder, Error::Code::Missing);
            return std::vector(entries->begin(),
                               entries->begin() + qsizetype(std::min(most, entries->size())));
        });
    }
    Result<std::vector<FolderEntry>> entries = m_disk.list(folder, most);
    for (FolderEntry& entry : entries ? std::span(*entries) : std::span<FolderEntry>()) {
        if (path::hasExtension(entry.name, u"zip")
            && !m_disk.isFolder(path::join(folder, path::stem(entry.name).toString())))
            entry.isFolder = true;
    }
    return entries;
}

std::optional<FileStamp> ArchiveSource::stat(const QString& path) const
{
    std::optional<Place> place = placeOf(path);
    if (!place)
        return m_disk.stat(path);
    if (place->inner.isEmpty()) {
        place->stamp.isFolder = true;
        return place->stamp;
    }
    const auto archive = archiveAt(*place);
    return archive ? (*archive)->stat(place->inner) : std::nullopt;
}

Result<FilePtr> ArchiveSource::open(const QString& path) const
{
    const std::optional<Place> place = placeOf(path);
    if (!place || place->inner.isEmpty())
        return m_disk.open(path);
    return archiveAt(*place).and_then([&](const auto& archive) { return archive->openEntry(place->inner); });
}

} // namespace proofsheet

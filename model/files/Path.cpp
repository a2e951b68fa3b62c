#include "model/files/Path.h"

#include <QStringBuilder>

#include <algorithm>
#include <array>

namespace proofsheet::path {

QString join(const QString& folder, const QString& name)
{
    if (folder.isEmpty() || (!name.isEmpty() && name.front() == u'/'))
        return name;
    if (folder.back() == u'/' || name.isEmpty())
        return folder % name;
    return folder % u'/' % name;
}

QString parent(const QString& path)
{
    const qsizetype slash = path.lastIndexOf(u'/');
    return slash < 0 ? QString() : path.left(std::max<qsizetype>(slash, 1));
}

QStringView fileName(QStringView path)
{
    return path.sliced(path.lastIndexOf(u'/') + 1);
}

QStringView stem(QStringView path)
{
    const QStringView name = fileName(path);
    const qsizetype dot = name.lastIndexOf(u'.');
    return dot > 0 ? name.first(dot) : name;
}

bool hasExtension(QStringView path, QStringView extension)
{
    const qsizetype dot = path.size() - extension.size() - 1;
    // Every format asks this of every file name. The last letter settles most cases without a call.
    constexpr char16_t caseBit = 0x20;
    return dot > 0 && path[dot] == u'.'
           && (path.back().unicode() | caseBit) == (extension.back().unicode() | caseBit)
           && path.endsWith(extension, Qt::CaseInsensitive);
}

bool isImage(QStringView path)
{
    static constexpr std::array<QStringView, 11> extensions{u"jpg", u"png",  u"jpeg", u"bmp", u"ppm", u"pgm",
                                                            u"tif", u"tiff", u"webp", u"gif", u"jfif"};
    return std::ranges::any_of(extensions,
                               [&](QStringView extension) { return hasExtension(path, extension); });
}

bool isInside(const QString& path, const QString& folder)
{
    return !folder.isEmpty() && path.startsWith(folder)
           && (path.size() == folder.size() || folder.endsWith(u'/') || path[folder.size()] == u'/');
}

QString relative(const QString& path, const QString& folder)
{
    return isInside(path, folder) ? path.mid(folder.size() + (folder.endsWith(u'/') ? 0 : 1)) : path;
}

} // namespace proofsheet::path

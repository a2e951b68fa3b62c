#include "loaders/export/Output.h"

#include "model/files/Path.h"
#include "model/files/UserFiles.h"
#include "model/images/ImageFinder.h"

#include <QDir>

#include <fcntl.h>
#include <filesystem>

namespace proofsheet {

Result<> confirmOutsideDataset(const QString& path, const Dataset& dataset)
{
    QStringList folders{dataset.root, dataset.openedPath};
    for (const ImageFolder& folder : dataset.images->folders())
        folders.append(folder.path);
    const QString resolved = resolvedPath(path);
    for (const QString& folder : std::as_const(folders)) {
        if (!folder.isEmpty() && path::isInside(resolved, resolvedPath(folder)))
            return fail(phrase("this is inside the dataset (%1), and Proofsheet never writes there", folder),
                        path);
    }
    return {};
}

QString safeName(const QString& text)
{
    constexpr qsizetype longestInBytes = 220;
    QString name = text;
    for (QChar& letter : name) {
        if (letter == u'/' || letter == u'\\' || letter.category() == QChar::Other_Control)
            letter = u'_';
    }
    // The end is kept, since that is where the extension is.
    while (name.size() * 3 > longestInBytes && name.toUtf8().size() > longestInBytes)
        name = name.right(std::min(name.size() - 1, longestInBytes));
    return name.isEmpty() || name.startsWith(u'.') ? u'_' + name : name;
}

Result<> Output::open(const QString& target, const Dataset& dataset, ExportMode mode)
{
    if (target.isEmpty())
        return fail(u"choose a folder to export to"_s);
    if (Result<> outside = confirmOutsideDataset(target, dataset); !outside)
        return outside;
    m_target = resolvedPath(target);
    const QFileInfo existing(m_target);
    const bool isEmptyFolder =
        existing.isDir()
        && QDir(m_target).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot);
    if ((existing.exists() || existing.isSymLink()) && !isEmptyFolder)
        return fail(u"it exists and is not an empty folder; nothing is ever overwritten"_s, target);
    if (mode == ExportMode::DryRun)
        return {};
    QDir().mkpath(existing.path());
    m_staging.emplace(phrase("%1/.%2.partial-XXXXXX", existing.path(), existing.fileName().left(60)));
    if (!m_staging->isValid())
        return failure({}, m_staging->errorString());
    // One level down, since a temporary folder is private to its owner and the export should not be.
    return makeFolder({});
}

tl::unexpected<Error> Output::failure(const QString& name, const QString& reason) const
{
    return fail(phrase("it cannot be written (%1)", reason), path::join(m_target, name));
}

Result<QString> Output::prepare(const QString& name)
{
    // Writers make their names safe; this is the guard behind them.
    if (name.startsWith(u'/') || name.split(u'/').contains(u".."_s))
        return failure(name, u"it would lie outside the export"_s);
    const QString full = m_staging->filePath(u"unfinished/"_s + name);
    const std::scoped_lock lock(m_mutex);
    if (const QString folder = path::parent(full); !m_folders.contains(folder)) {
        if (!QDir().mkpath(folder))
            return failure(path::parent(name), qt_error_string());
        m_folders.insert(folder);
    }
    return full;
}

Result<> Output::makeFolder(const QString& name)
{
    return isDryRun() ? Result<>() : prepare(path::join(name, u"_"_s)).map([](const QString&) {});
}

void Output::countFile(qint64 bytes)
{
    ++m_files;
    m_bytes += bytes;
}

Output::Stream::Stream(Output& output, const QString& name) : m_output(output), m_name(name)
{
    output.countFile(0);
    if (output.isDryRun())
        return;
    m_outcome = output.prepare(name).and_then([this](const QString& full) -> Result<> {
        m_file.setFileName(full);
        if (!m_file.open(QIODevice::WriteOnly | QIODevice::NewOnly))
            return m_output.failure(m_name, m_file.errorString());
        return {};
    });
}

void Output::Stream::append(QByteArrayView bytes)
{
    m_output.m_bytes += bytes.size();
    if (m_file.isOpen() && m_outcome && m_file.write(bytes.data(), bytes.size()) != bytes.size())
        m_outcome = m_output.failure(m_name, qt_error_string());
    releaseWritten();
}

/// A file of gigabytes would need fresh memory for all of it, and push the dataset out of the page cache.
/// So its newest part is sent on its way to the disk, and the memory of what has arrived is freed.
/// A slow disk holds up only that thread, and then the system caches as usual.
void Output::Stream::releaseWritten()
{
    constexpr qint64 step = 16 << 20;
    constexpr qint64 reach = 4 * step;
    const qint64 end = m_file.pos();
    if (end < std::max(reach, m_releasedUpTo + step)
        || (m_release.valid() && m_release.wait_for(std::chrono::seconds(0)) != std::future_status::ready))
        return;
    m_releasedUpTo = end;
    m_release = std::async(std::launch::async, ::posix_fadvise, m_file.handle(), end - reach, reach,
                           POSIX_FADV_DONTNEED);
}

Result<> Output::Stream::close()
{
    if (m_file.isOpen() && m_outcome && !m_file.flush())
        m_outcome = m_output.failure(m_name, qt_error_string());
    if (m_release.valid())
        m_release.wait();
    m_file.close();
    return m_outcome;
}

Result<> Output::write(const QString& name, QByteArrayView content)
{
    Stream stream(*this, name);
    stream.append(content);
    return stream.close();
}

Result<> Output::copy(const QString& name, const File& source)
{
    if (isDryRun()) {
        countFile(source.size());
        return {};
    }
    return readWhole(source).and_then([&](const QByteArray& content) { return write(name, content); });
}

Result<> Output::link(const QString& name, const File& source)
{
    countFile(0);
    return isDryRun() ? Result<>() : prepare(name).and_then([&](const QString& full) -> Result<> {
        if (QFile original(source.path()); !original.link(full))
            return failure(name, original.errorString());
        return {};
    });
}

Result<> Output::commit()
{
    std::error_code error;
    // rename(2) replaces an empty folder and refuses any other, even one that appeared meanwhile.
    if (m_staging)
        std::filesystem::rename(m_staging->filePath(u"unfinished"_s).toStdString(), m_target.toStdString(),
                                error);
    if (error)
        return failure({}, QString::fromStdString(error.message()));
    return {};
}

} // namespace proofsheet

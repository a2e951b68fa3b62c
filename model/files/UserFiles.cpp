#include "model/files/UserFiles.h"

#include "model/files/DiskSource.h"
#include "model/files/Path.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>
#include <QSaveFile>
#include <QStandardPaths>

#include <filesystem>

namespace proofsheet {

QString userDataPath(const QString& name)
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/proofsheet/"_L1 + name;
}

QString userCachePath(const QString& name)
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/proofsheet/"_L1 + name;
}

QString fileNameForDataset(const QString& root)
{
    static const QRegularExpression unusual(u"[^A-Za-z0-9_-]"_s);
    const QByteArray hash =
        QCryptographicHash::hash(root.toUtf8(), QCryptographicHash::Sha256).toHex().left(16);
    return phrase("%1-%2", path::fileName(root).left(40).toString().replace(unusual, u"_"_s),
                  hash.constData());
}

Result<QByteArray> readUserFile(const QString& path)
{
    return DiskSource().read(path);
}

Result<> writeAtomically(const QString& path, QByteArrayView content)
{
    QDir().mkpath(QFileInfo(path).absolutePath());
    QSaveFile file(path);
    // Flushing first, since commit() in Qt 6.4 misses an error in its own last write.
    if (!file.open(QIODevice::WriteOnly) || file.write(content.data(), content.size()) != content.size()
        || !file.flush() || !file.commit())
        return fail(phrase("it cannot be written (%1)", file.errorString()), path);
    return {};
}

QString resolvedPath(const QString& path)
{
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(path.toStdString(), error);
    // Twice, since a ".." after a folder that does not exist can lead back to a link.
    const auto resolved =
        std::filesystem::weakly_canonical(std::filesystem::weakly_canonical(absolute, error), error);
    return QDir::cleanPath(QString::fromStdString(error ? absolute : resolved));
}

} // namespace proofsheet

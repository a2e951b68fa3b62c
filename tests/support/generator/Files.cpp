#include "tests/support/generator/Files.h"

#include "model/images/Encode.h"

#include <QDir>

namespace proofsheet::generator {

void put(const QString& path, QByteArrayView content)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly)
        && !(QDir().mkpath(QFileInfo(path).path()) && file.open(QIODevice::WriteOnly)))
        qFatal("cannot write %s", qPrintable(path));
    file.write(content.data(), content.size());
}

void put(const QString& path, const QImage& picture, int quality)
{
    put(path, (path.endsWith(u".png") ? encodePng(picture) : encodeJpeg(picture, quality)).value());
}

QByteArray contentOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString padded(qint64 number, int digits)
{
    return QString::number(number).rightJustified(digits, u'0');
}

} // namespace proofsheet::generator

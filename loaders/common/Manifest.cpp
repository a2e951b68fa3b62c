#include "loaders/common/Manifest.h"

#include "model/files/Path.h"

#include <QJsonDocument>

namespace proofsheet {

QJsonObject readManifest(const Source& source, const QString& folder)
{
    return QJsonDocument::fromJson(source.read(path::join(folder, manifestName())).value_or(QByteArray()))
        .object();
}

} // namespace proofsheet

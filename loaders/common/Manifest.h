#pragma once

#include "model/files/Source.h"

#include <QJsonObject>

namespace proofsheet {

/// The file at the top of every export that says where it came from.
inline QString manifestName()
{
    return u"proofsheet-export.json"_s;
}

/// Empty when the folder is not one of our exports.
QJsonObject readManifest(const Source& source, const QString& folder);

} // namespace proofsheet

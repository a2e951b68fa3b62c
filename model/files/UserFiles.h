#pragma once

#include "model/base/Result.h"

namespace proofsheet {

/// Proofsheet's own files, which are never inside a dataset.

/// `name` in the user's data folder, such as ~/.local/share/proofsheet.
QString userDataPath(const QString& name);
QString userCachePath(const QString& name);

/// A file name that is the same whenever this dataset is opened, such as "coco-1f3a…".
QString fileNameForDataset(const QString& root);

Result<QByteArray> readUserFile(const QString& path);
/// All of `content` or nothing: an older file stays whole if the write fails. Makes the folder.
Result<> writeAtomically(const QString& path, QByteArrayView content);

/// Where the path really leads, through any links, even if its last parts do not exist yet.
QString resolvedPath(const QString& path);

} // namespace proofsheet

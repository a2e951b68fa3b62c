#pragma once

#include <QString>

/// Paths are text with forward slashes. Nothing here touches the disk.
namespace proofsheet::path {

QString join(const QString& folder, const QString& name);
QString parent(const QString& path);
QStringView fileName(QStringView path);
/// The file name without its last extension.
QStringView stem(QStringView path);
bool hasExtension(QStringView path, QStringView extension);
bool isImage(QStringView path);
/// True for `folder` itself too.
bool isInside(const QString& path, const QString& folder);
/// Relative to `folder` when it lies inside, else unchanged.
QString relative(const QString& path, const QString& folder);

} // namespace proofsheet::path

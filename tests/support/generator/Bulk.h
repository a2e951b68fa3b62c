#pragma once

#include <QSize>
#include <QStringList>

namespace proofsheet::generator {

/// Datasets of any size, shaped like the official ones. Their images are hard links to a few photos.

struct BulkCoco {
    qint64 images = 0;
    qint64 objects = 0;
    bool isIndented = false;
    bool hasAnnotationsFirst = false;
    bool hasTextIds = false;
    /// Every shape is a run-length mask, not one in a hundred.
    bool isMaskHeavy = false;
    QSize imageSize{640, 480};
    /// How many different photos there are.
    int photos = 64;
    /// So many detections go to `folder`-results.json.
    qint64 detections = 0;
};

void writeBulkCoco(const QString& folder, const BulkCoco& shape);
void writeBulkCeleba(const QString& folder, qint64 rows);
void writeBulkVoc(const QString& folder, qint64 files);
void writeBulkYolo(const QString& folder, qint64 files);
void writeBulkWiderFace(const QString& folder, qint64 images);
void writeBulkImageFolder(const QString& folder, qint64 images);
void writeBulkTable(const QString& file, qint64 rows);

/// Gives each of `count` paths one of `photos` pictures.
void linkPhotos(qint64 count, int photos, QSize size, const std::function<QString(qint64)>& pathOf);

} // namespace proofsheet::generator

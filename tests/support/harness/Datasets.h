#pragma once

#include "loaders/Open.h"
#include "loaders/export/Export.h"
#include "model/checks/Findings.h"
#include "model/evaluation/Predictions.h"
#include "model/query/Supplier.h"
#include "tests/support/harness/Suite.h"

namespace proofsheet::test {

Result<Opened> tryOpen(const QString& path, OpenOptions options = {});

/// A dataset with its sizes, tags and annotation findings, and short texts to compare.
struct Loaded {
    explicit Loaded(const QString& path, const OpenOptions& options = {}, Needs more = {});

    Snapshot snapshot;
    QStringList readings;

    const Dataset* operator->() const { return snapshot.dataset.get(); }
    const Dataset& operator*() const { return *snapshot.dataset; }

    /// "a.jpg train: cat 1,2,30,40; dog -" for each sample, joined by " | ".
    QString outline() const;
    /// The outline with sizes, attributes, captions and shapes.
    QString everything() const;
    /// The ids of the checks that found something, without notes, missing images and class balance.
    QString faults() const;
    /// All that one check says.
    QString messages(const char* check) const;
    Selection select(const QString& query) const;
    /// The names of the matching samples, joined by spaces.
    QString names(const char* query) const;
    Scene scene(Row sample) const { return loadScene(snapshot, sample); }
    Result<ExportReport> exportTo(const QString& target, ExportOptions options = {},
                                  const QString& query = {}, ExportMode mode = ExportMode::Write) const;
    void addPredictions(const QString& path, const QString& split = {}, MatchThresholds thresholds = {});
};

/// A COCO file with the images a.jpg and b.jpg (ids 1 and 2, 100 × 80) and the classes cat and dog (1 and 2).
QByteArray cocoWith(const QByteArray& annotations);
QByteArray vocWith(const QByteArray& objects,
                   const QByteArray& head = "<size><width>100</width><height>80</height></size>");
QByteArray vocObject(const QByteArray& name, const QByteArray& corners, const QByteArray& more = {});
/// A JPEG file with this EXIF orientation.
QByteArray withOrientation(QByteArray jpeg, int orientation);

/// Every file below the folder, by its relative path.
QStringList filesBelow(const QString& folder);
/// A hash of the names, bytes and times of all that is below the folder.
QByteArray fingerprintOf(const QString& folder);
void copyFolder(const QString& from, const QString& to);
/// The entries' names start with `prefix`.
void zipFolder(const QString& folder, const QString& archive, const QString& prefix = {});

} // namespace proofsheet::test

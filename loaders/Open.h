#pragma once

#include "loaders/OpenOptions.h"
#include "model/dataset/Dataset.h"

namespace proofsheet {

struct Opened {
    DatasetPtr dataset;
    /// With absolute paths.
    OpenOptions options;
    /// Every way to read the path, such as "COCO: test_coco.json", best first.
    QStringList readings;

    qsizetype chosenReading() const { return std::max(options.reading, 1) - 1; }
    bool hasUnsettledRivals() const { return readings.size() > 1 && options.reading == 0; }
};

/// The one spelling of a path by which a dataset is known.
QString datasetPath(const QString& path);

/// Finds what lies at the path and reads it. `previous` comes back as it is when it was opened with
/// the same options and nothing on disk has changed.
Result<Opened> openDataset(OpenOptions options, Progress& progress, const Opened& previous = {});

} // namespace proofsheet

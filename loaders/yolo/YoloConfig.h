#pragma once

#include "loaders/Format.h"
#include "loaders/yolo/YoloLabels.h"

namespace proofsheet::yolo {

/// What a data.yaml or a Darknet .data file says, or what a bare layout implies.
struct Config {
    struct Split {
        QString label;
        /// Folders of images or of labels, and text files that list images.
        QStringList places;
    };

    std::optional<SourceFile> file;
    std::vector<Split> splits;
    QStringList names;
    PoseLayout pose;
    std::vector<int> mirroredKeypoints;
    QStringList keypointNames;
    std::vector<Finding> findings;
};

Detection detect(const Survey& survey);
Result<Config> readConfig(const ReadContext& context);

/// The names in a classes.txt or a .names file in the folder; empty when there is none.
QStringList classNamesIn(const Survey& survey, const QString& folder);

/// Where a path from another machine, or with folders that do not exist, leads below `base`.
/// The longest end of it that exists wins. Empty when none does.
QString resolveLoosely(const Source& source, const QString& base, const QString& written);

} // namespace proofsheet::yolo

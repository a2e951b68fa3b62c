#pragma once

#include "loaders/Format.h"

namespace proofsheet::coco {

/// What a file's name and place say about it.
struct FileRole {
    /// In order of precedence where the files of a split differ.
    enum Kind { Instances, Keypoints, Captions, ImageInfo, Panoptic, Other };

    Kind kind = Other;
    /// The split as the dataset spells it, such as "val2017"; may be empty.
    QString label;
    QString root;
    QString base;
    /// The same for the files that make up one dataset.
    QString family;
};

FileRole roleOf(const Survey& survey, const QString& file);
/// "instances", "person_keypoints", …; "instances" for Other.
QString prefixOf(FileRole::Kind kind);

Detection detect(const Survey& survey);

} // namespace proofsheet::coco

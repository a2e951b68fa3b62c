#pragma once

#include "loaders/OpenOptions.h"
#include "loaders/common/Survey.h"
#include "model/dataset/Dataset.h"

namespace proofsheet {

struct Format;

/// One way to read what was found in a folder.
struct Reading {
    enum Confidence { Fallback, Doubtful, Likely, Certain };

    QString root;
    /// The annotation files, or the folders that hold them.
    QStringList paths;
    Confidence confidence = Certain;
    const Format* format = nullptr;
};

struct Detection {
    std::vector<Reading> readings;
    /// What the format saw that is close to what it wants but not enough, a sentence each.
    QStringList nearMisses;
};

struct ReadContext {
    const Survey& survey;
    const Reading& reading;
    const OpenOptions& options;
    Progress& progress;

    const Source& source() const { return *survey.source; }
    /// A dataset with nothing in it yet, that knows where it comes from.
    Dataset emptyDataset() const;
};

struct Format {
    /// For --format and --to.
    const char* name;
    const char* title;
    /// Completes "looked for …".
    const char* looksFor;
    Detection (*detect)(const Survey&);
    Result<Dataset> (*read)(const ReadContext&);
};

/// Between readings that are equally confident and equally deep, the earlier format wins.
std::span<const Format* const> formats();
const Format* findFormat(const QString& name);
QStringList formatNames();

} // namespace proofsheet

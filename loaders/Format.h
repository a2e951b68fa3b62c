#pragma once

#include "loaders/OpenOptions.h"
#include "loaders/common/Survey.h"
#include "model/dataset/Dataset.h"

namespace proofsheet {

class ExportJob;
struct Format;

/// One way to read what was found in a folder.
struct Reading {
    /// Nearly any dataset also holds tables and folders of images. So the first three give way
    /// to anything better in another format, rather than rival it.
    enum Confidence { PlainImages, PlainTable, Labels, Doubtful, Certain };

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

struct Verification {
    QStringList soundFiles;
    std::vector<Finding> findings;
};

struct Format {
    /// For --format and --to.
    const char* name;
    const char* title;
    /// Completes "looked for …".
    const char* looksFor;
    Detection (*detect)(const Survey&);
    Result<Dataset> (*read)(const ReadContext&);
    /// Writes any dataset in this format, and the format's own without loss. May be null.
    Result<> (*write)(ExportJob&) = nullptr;
    /// Whether `write` takes only the format's own datasets.
    bool writesOnlyItself = false;
    /// Compares the files with their published checksums. May be null.
    Result<Verification> (*verify)(const Dataset&, Progress&) = nullptr;
};

/// Between readings that are otherwise equal, the earlier format wins.
std::span<const Format* const> formats();
const Format* findFormat(const QString& name);
QStringList formatNames();

} // namespace proofsheet

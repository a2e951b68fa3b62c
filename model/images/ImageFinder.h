#pragma once

#include "model/dataset/Dataset.h"

#include <QMultiHash>
#include <QSet>

#include <deque>

namespace proofsheet {

/// Where the images of some of the samples lie.
struct ImageFolder {
    /// Empty when they were not found.
    QString path;
    /// The split that it serves, as the dataset spells it; may be empty.
    QString label;
};

/// Leads from a sample to its image file. Thread-safe.
///
/// A name that is not there as written (another machine's path, another extension or letter case)
/// is looked up by its stem below the sample's folder. The file that shares most of the name's
/// folders wins. A tie finds nothing, and so does a file that another sample names exactly.
class ImageFinder {
public:
    ImageFinder(SourcePtr source, std::vector<ImageFolder> folders);

    const std::vector<ImageFolder>& folders() const { return m_folders; }
    bool foundAnyFolder() const;

    std::optional<QString> find(const SampleTable& samples, Row sample) const;
    /// Where the image should be, without looking.
    QString expectedPath(const SampleTable& samples, Row sample) const;
    /// Whether each sample has an image. It lists the folders rather than ask for each file.
    Result<std::vector<Truth>> presence(const SampleTable& samples, Progress& progress) const;

private:
    struct Index {
        std::once_flag built;
        /// From the case-folded stem to the path within the folder.
        QMultiHash<QString, QString> byStem;
        /// Hashes of the names that the folder's samples give.
        QSet<size_t> named;
    };

    const Index& index(const SampleTable& samples, size_t folder) const;
    std::optional<QString> lookUp(const SampleTable& samples, Row sample) const;

    SourcePtr m_source;
    std::vector<ImageFolder> m_folders;
    mutable std::deque<Index> m_indexes;
};

/// The sample's image, whether it is a file of its own or lies inside an annotation file.
Result<FilePtr> openImage(const Dataset& dataset, Row sample);

} // namespace proofsheet

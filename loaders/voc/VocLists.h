#pragma once

#include "loaders/common/Survey.h"
#include "loaders/common/TextFile.h"
#include "model/dataset/Dictionary.h"

/// The text files around the XML: splits and class names.
namespace proofsheet::voc {

struct ListFile {
    QString path;
    /// "train", or "segmentation-train" for a task beside Main. Empty for a per-class list such as
    /// aeroplane_train.txt, which is not a split.
    QString split;
};

/// Those in ImageSets, and PaddleDetection's beside the Annotations folder.
std::vector<ListFile> listFilesOf(const Survey& survey, const QString& base);

/// Whether each row names an image and its XML file, as PaddleDetection's lists do.
bool isPairList(const Source& source, const QString& path);

/// What a row may stand for, the likelier first: the XML file's stem in a pair list, else the whole
/// row (names can have spaces), its first word, or that without folders and extension.
std::array<std::string_view, 3> idsInRow(std::string_view row);

/// From label_list.txt or labelmap.txt, without the background. Empty when there is neither.
QStringList declaredClasses(const Survey& survey, const QString& base);

/// Leads from the rows of lists to XML files.
class StemIndex {
public:
    explicit StemIndex(const TextColumn& stems);

    /// A place in the stems; of namesakes, the last.
    std::optional<Row> namedIn(std::string_view row) const;

private:
    Dictionary m_distinct;
    std::vector<Row> m_placeOfCode;
};

} // namespace proofsheet::voc

#pragma once

#include "model/dataset/Attribute.h"
#include "model/dataset/Finding.h"
#include "model/dataset/Records.h"
#include "model/dataset/SourceId.h"
#include "model/dataset/Splits.h"
#include "model/files/Source.h"
#include "model/images/ExifFrame.h"

namespace proofsheet {

class ImageFinder;

struct Category {
    QString name;
    SourceId id = noId;
    QStringList keypointNames;
    /// Pairs of places in `keypointNames`.
    std::vector<std::pair<int, int>> skeleton;
    /// What each keypoint becomes in a mirror, when the dataset says; else the names decide.
    std::vector<int> mirroredKeypoints;
};

struct SampleTable {
    /// The image's file name as the dataset gives it, with forward slashes.
    TextColumn name;
    std::vector<SourceId> id;
    /// As declared; empty when the files do not say.
    std::vector<QSize> imageSize;
    std::vector<SplitSet> splits;
    /// A place in Dataset::files.
    std::vector<Row> file;
    /// A place in the ImageFinder's folders.
    std::vector<quint16> imageFolder;
    TextColumn captions;
    Grouping captionsOf;
    std::vector<Attribute> attributes;

    Row size() const { return name.size(); }

    struct Record {
        std::string_view name;
        SourceId id = noId;
        QSize imageSize;
        SplitSet splits = 0;
        Row file = 0;
        quint16 imageFolder = 0;
    };
    Row append(const Record& record);
    /// Makes room for so many more.
    void reserveMore(size_t count);
};

/// Grouped by sample, and within a sample in the order of the source.
struct ObjectTable {
    enum Trait : quint8 {
        HasBox = 1,
        HasMask = 2,
        /// Beyond its box and mask, it has something in Records: keypoints or parts.
        HasDetail = 4,
        Crowd = 8,
        /// The box was computed from other data, so no annotator is to blame for it.
        DerivedBox = 16,
    };

    Grouping ofSample;
    std::vector<Row> sample;
    /// A place in Dataset::categories.
    std::vector<qint32> category;
    std::vector<Box> box;
    /// Only in a dataset with fractional coordinates, where a box has no pixels until its image is measured.
    std::vector<Box> fractionalBox;
    /// The file's own figure, or missingNumber.
    std::vector<double> declaredArea;
    std::vector<SourceId> id;
    /// How many are labelled.
    std::vector<quint16> keypoints;
    std::vector<quint8> traits;
    /// A place in Dataset::files.
    std::vector<Row> file;
    std::vector<Attribute> attributes;

    Row size() const { return Row(sample.size()); }
    bool has(Row object, Trait trait) const { return (traits[object] & trait) != 0; }
    bool anyHas(RowRange objects, Trait trait) const
    {
        return std::any_of(traits.begin() + objects.first, traits.begin() + objects.past,
                           [=](quint8 bits) { return (bits & trait) != 0; });
    }
    std::optional<Box> boxOf(Row object) const
    {
        return has(object, HasBox) ? std::optional(box[object]) : std::nullopt;
    }
    /// The declared area, else the box's, else missingNumber.
    double area(Row object) const
    {
        if (!std::isnan(declaredArea[object]))
            return declaredArea[object];
        return has(object, HasBox) ? box[object].area() : missingNumber;
    }

    struct Record {
        Row sample = 0;
        qint32 category = 0;
        Box box;
        double declaredArea = missingNumber;
        SourceId id = noId;
        quint16 keypoints = 0;
        quint8 traits = 0;
        Row file = 0;
    };
    /// For a reader that meets them in order, and sets `ofSample` when it has them all.
    Row append(const Record& record);
    void reserveMore(size_t count);
    /// Sizes the columns for `grouping`. Then set() fills them, from any number of threads.
    void allocate(Grouping grouping);
    void set(Row object, const Record& record)
    {
        sample[object] = record.sample;
        category[object] = record.category;
        box[object] = record.box;
        declaredArea[object] = record.declaredArea;
        id[object] = record.id;
        keypoints[object] = record.keypoints;
        traits[object] = record.traits;
        file[object] = record.file;
    }
};

struct SourceFile {
    QString path;
    FileStamp stamp;
};

/// A dataset as columns. Once a reader has returned it, it is shared and never changes.
struct Dataset {
    /// The name in the list of formats.
    QString format;
    /// The same whether the folder or one of its annotation files was opened.
    QString root;
    /// The folder or file that the user named.
    QString openedPath;
    SourcePtr source;
    std::vector<SourceFile> files;
    /// The folders that were searched, so that a new or removed file counts as a change.
    std::vector<SourceFile> folders;

    QStringList splits;
    std::vector<Category> categories;
    SampleTable samples;
    ObjectTable objects;
    std::shared_ptr<IdTexts> idTexts = std::make_shared<IdTexts>();

    std::shared_ptr<const Records> records;
    std::shared_ptr<const ImageFinder> images;
    /// Coordinates fit only images of the declared size, and are withheld from any other.
    bool needsDeclaredSize = false;
    ExifFrame exifFrame;
    /// The source gives coordinates as fractions of the image's size.
    bool isFractional = false;
    /// False for a table that is not about images.
    bool expectsImages = true;
    /// Within what the objects' ids should be unique.
    enum class IdScope { NoIds, File, Sample } idScope = IdScope::NoIds;
    /// The number of the first class: 1 when 0 is kept for the background.
    int firstClassNumber = 0;

    /// Records that could not be used as they stand.
    std::vector<Finding> findings;
    /// What the reader decided and the user should know, a sentence each.
    QStringList notes;

    QStringList categoryNames() const;
    /// By its name in any letter case, or by another spelling such as val2017; else -1.
    qsizetype findSplit(const QString& name) const;
    QStringList splitsIn(SplitSet set) const { return namesIn(splits, set); }
    QStringList splitsOf(Row sample) const { return splitsIn(samples.splits[sample]); }
    QStringList captionsOf(Row sample) const;
    /// The attribute that gives each sample a class of its own, if there is one.
    const Attribute* labels() const { return findAttribute(samples.attributes, u"label"); }
    /// In the pixels of an image of this size.
    Result<SampleShapes> shapes(Row sample, QSize imageSize) const;
    /// Fails, naming the file, when the annotations on disk are no longer those that were read.
    Result<> confirmUnchanged() const;
};

using DatasetPtr = std::shared_ptr<const Dataset>;

} // namespace proofsheet

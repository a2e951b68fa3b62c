#pragma once

#include "loaders/coco/CocoFile.h"
#include "loaders/coco/CocoLayout.h"

namespace proofsheet::coco {

/// Where everything lies in one of the dataset's files; it has the same place as in Dataset::files.
struct Document {
    struct SampleRecord {
        json::Span span;
        Row sample;
    };
    struct CategoryEntry {
        json::Span span;
        SourceId id;
        QString name;
    };

    FilePtr file;
    FileRole role;
    std::vector<Member> members;
    std::vector<SampleRecord> images;
    std::vector<CategoryEntry> categories;
    std::vector<SampleRecord> captions;
    /// Panoptic annotations, each with all the segments of a sample.
    std::vector<SampleRecord> panoptic;
    /// The objects that have a record here, in the order of the file.
    std::vector<Row> objects;
};

class CocoRecords final : public Records {
public:
    /// The record in the keypoints file of a person who is in the instances file too.
    struct Twin {
        json::Span span;
        Row file = noRow;
    };

    std::vector<Document> documents;
    /// For each object, in the file that ObjectTable::file names.
    std::vector<json::Span> spans;
    /// For each object, or empty.
    std::vector<Twin> twins;

    json::Span spanIn(Row file, Row object) const
    {
        return isTwinIn(file, object) ? twins[object].span : spans[object];
    }
    bool isTwinIn(Row file, Row object) const { return !twins.empty() && twins[object].file == file; }

    Result<SampleShapes> shapes(const Dataset& dataset, Row sample) const override;
    Result<> visitShapes(const Dataset& dataset, Progress& progress,
                         const ShapeVisitor& visit) const override;

    /// The PNG that a panoptic annotation refers to.
    Result<QString> segmentImagePath(Row file, json::Span annotation) const;

private:
    using PartVisitor = std::function<void(Row object, Shape&&)>;
    Result<> readShapes(Row file, std::span<const Row> objects, const PartVisitor& visit) const;
    Result<> readSegments(const Dataset& dataset, Row sample, SampleShapes& shapes) const;
};

} // namespace proofsheet::coco

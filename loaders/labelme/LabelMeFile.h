#pragma once

#include "loaders/common/TextFile.h"
#include "model/dataset/Attribute.h"
#include "model/dataset/Records.h"

namespace proofsheet::labelme {

/// The shapes that share a label and a group, or one shape without a group.
struct Instance {
    std::string label;
    std::optional<Box> box;
    /// Whether a rectangle gave the box, rather than the bounds of other shapes.
    bool hasOwnBox = false;
    Shape shape;
    std::vector<std::pair<std::string, CellValue>> attributes;
    /// Places in the file's list of shapes.
    std::vector<size_t> members;
};

struct Annotation {
    FileStamp stamp;
    std::string imagePath;
    QSize size;
    bool embedsImage = false;
    /// Base64; read only on request.
    QByteArray imageData;
    std::vector<std::pair<std::string, CellValue>> flags;
    std::vector<Instance> instances;
    QStringList problems;
};

/// Fails with Code::Missing for JSON that is not LabelMe's.
Result<Annotation> readAnnotation(const Source& source, const QString& path, bool withImageData = false);

class LabelMeRecords final : public Records {
public:
    std::vector<bool> embedded;

    Result<Annotation> annotationOf(const Dataset& dataset, Row sample, bool withImageData = false) const;
    Result<SampleShapes> shapes(const Dataset& dataset, Row sample) const override;
    bool embedsImage(Row sample) const override { return embedded[sample]; }
    Result<FilePtr> embeddedImage(const Dataset& dataset, Row sample) const override;
};

} // namespace proofsheet::labelme

#pragma once

#include "model/dataset/Dataset.h"

#include <QPointF>

namespace proofsheet::voc {

/// What a run of XML files holds. One thread fills it and another reads it, which costs least when it
/// lies in a few flat lists. All coordinates are read as if the files counted from 0.
struct XmlBatch {
    struct File {
        SourceFile source;
        std::string stem;
        /// Its <filename>.
        std::string imageName;
        QSize imageSize;
        RowRange objects;
    };
    struct Object {
        std::optional<Box> box;
        bool hasParts = false;
        bool hasPoint = false;
    };
    struct Part {
        Row object = 0;
        std::string name;
        Box box;
    };
    struct Cell {
        std::string name;
        Row object = 0;
        CellValue value;
    };

    std::vector<Result<File>> files;
    std::vector<Object> objects;
    /// Of each object.
    TextColumn classNames;
    AttributeCollector attributes;
    /// Those that came once `attributes` was full. The dataset may have columns for them from earlier files.
    std::vector<Cell> furtherCells;
    std::vector<Part> parts;
    /// The reference points of people in the action task, by object.
    std::map<Row, QPointF> points;

    static XmlBatch read(const SourcePtr& source, const QString& folder, std::span<const QString> names);
};

} // namespace proofsheet::voc

#pragma once

#include "loaders/coco/CocoLayout.h"
#include "loaders/export/ExportJob.h"
#include "loaders/json/Editing.h"

namespace proofsheet::coco {

Result<> write(ExportJob& job);
/// From any dataset's scenes.
Result<> convert(ExportJob& job);
/// From a COCO source: its records byte for byte, with only the members changed that have to be.
Result<> copyRecords(ExportJob& job);

/// bbox and area, and segmentation and keypoints where the object has them.
json::Edits geometryOf(const SceneObject& object, QSize imageSize);

/// "annotations/instances_val.json" and "val"; without a split "annotations/instances.json" and "images".
QString annotationPathFor(FileRole::Kind kind, const QString& split);
QString imageFolderFor(const QString& split);

/// Writes the elements of an array, a line each.
class ArrayWriter {
public:
    ArrayWriter(Output::Stream& stream, const char* key) : m_stream(stream)
    {
        m_stream.append('"' + QByteArray(key) + "\":[");
    }

    /// One record, or several with commas between them. Nothing when empty.
    void add(QByteArrayView records)
    {
        if (records.isEmpty())
            return;
        m_stream.append(std::exchange(m_isFirst, false) ? "\n" : ",\n");
        m_stream.append(records);
    }
    void finish() { m_stream.append("\n]"); }

private:
    Output::Stream& m_stream;
    bool m_isFirst = true;
};

} // namespace proofsheet::coco

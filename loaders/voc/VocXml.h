#pragma once

#include "loaders/common/TextFile.h"
#include "model/dataset/Dataset.h"
#include "model/geometry/Shape.h"

#include <QVarLengthArray>

#include <pugixml.hpp>

namespace proofsheet::voc {

/// A box as the file gives it, before it is known whether the file counts from 0 or from 1.
struct Corners {
    double xMin = 0;
    double yMin = 0;
    double xMax = 0;
    double yMax = 0;

    Box toBox(int origin) const
    {
        return {xMin - origin, yMin - origin, xMax - xMin + origin, yMax - yMin + origin};
    }
    static Corners from(const Box& box, int origin)
    {
        return {box.x + origin, box.y + origin, box.right(), box.bottom()};
    }
};

struct XmlObject {
    std::string name;
    std::optional<Corners> corners;
    QVarLengthArray<std::pair<std::string, CellValue>, 4> attributes;
    std::vector<std::pair<std::string, Corners>> parts;
    /// The reference point of a person in the action task.
    std::optional<QPointF> point;
};

struct XmlAnnotation {
    SourceFile file;
    /// Of the XML file.
    std::string stem;
    std::string fileName;
    QSize size;
    std::vector<XmlObject> objects;
};

/// Parses `text` into `document`, and gives its <annotation> element.
Result<pugi::xml_node> parseXml(const TextFile& text, pugi::xml_document& document,
                                unsigned options = pugi::parse_default);
Result<XmlAnnotation> readXml(const Source& source, const QString& path);

/// Letter case is ignored.
bool isElement(pugi::xml_node node, std::string_view name);
pugi::xml_node childElement(pugi::xml_node node, std::string_view name);

} // namespace proofsheet::voc

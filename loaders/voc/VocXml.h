#pragma once

#include "loaders/common/TextFile.h"
#include "loaders/common/Tokens.h"
#include "model/geometry/Box.h"

#include <pugixml.hpp>

namespace proofsheet::voc {

/// A box as a file gives it, which counts from 0 or from 1.
struct Corners {
    double xMin = 0;
    double yMin = 0;
    double xMax = 0;
    double yMax = 0;

    static Corners from(const Box& box, int origin)
    {
        return {box.x + origin, box.y + origin, box.right(), box.bottom()};
    }
};

/// The true place of a box that was read as if its file counted from 0.
inline Box countedFrom(int origin, const Box& box)
{
    return {box.x - origin, box.y - origin, box.width + origin, box.height + origin};
}

/// Parses `text` into `document`, and gives its <annotation> element.
Result<pugi::xml_node> parseXml(const TextFile& text, pugi::xml_document& document,
                                unsigned options = pugi::parse_default);

/// `name` is in lower case, and the tag may be in any. Most tags differ at once, so it is not measured first.
constexpr bool isTag(const char* tag, std::string_view name)
{
    for (const char letter : name) {
        if (*tag != letter && toLower(*tag) != letter)
            return false;
        ++tag;
    }
    return *tag == '\0';
}

inline bool isElement(pugi::xml_node node, std::string_view name)
{
    return isTag(node.name(), name);
}

pugi::xml_node childElement(pugi::xml_node node, std::string_view name);

} // namespace proofsheet::voc

#include "loaders/voc/VocXml.h"

#include "loaders/common/Tokens.h"
#include "model/files/Path.h"

namespace proofsheet::voc {
namespace {

std::string_view textOf(pugi::xml_node node)
{
    return trimmed(node.child_value());
}

/// In one pass over the children, backwards so that the first of two namesakes counts.
template <size_t count>
std::array<std::optional<double>, count> numbersIn(pugi::xml_node node,
                                                   const std::array<std::string_view, count>& names)
{
    std::array<std::optional<double>, count> numbers;
    for (pugi::xml_node child = node.last_child(); child; child = child.previous_sibling()) {
        const std::string_view tag = child.name();
        for (size_t i = 0; i < count; ++i) {
            if (equalsIgnoringCase(tag, names[i]))
                numbers[i] = parseNumber(child.child_value(), true);
        }
    }
    return numbers;
}

std::optional<Corners> cornersIn(pugi::xml_node box)
{
    const auto [xMin, yMin, xMax, yMax] = numbersIn<4>(box, {"xmin", "ymin", "xmax", "ymax"});
    return xMin && yMin && xMax && yMax ? std::optional(Corners{*xMin, *yMin, *xMax, *yMax}) : std::nullopt;
}

void addFlag(XmlObject& object, std::string_view name, pugi::xml_node node)
{
    if (const std::optional<bool> flag = parseFlag(node.child_value()))
        object.attributes.emplace_back(name, *flag);
}

void addValue(XmlObject& object, std::string_view name, std::string_view value)
{
    if (name.empty() || value.empty())
        return;
    if (const std::optional<double> number = parseNumber(value))
        object.attributes.emplace_back(name, *number);
    else if (const std::optional<bool> flag = parseFlag(value))
        object.attributes.emplace_back(name, *flag);
    else
        object.attributes.emplace_back(name, std::string(value));
}

void readObjectChild(XmlObject& object, pugi::xml_node child)
{
    const std::string_view tag = child.name();
    for (const std::string_view flag : {"difficult", "truncated", "occluded"}) {
        if (equalsIgnoringCase(tag, flag))
            return addFlag(object, flag, child);
    }
    if (equalsIgnoringCase(tag, "name")) {
        // Untrimmed, "car " would hide among the cars; the check for similar classes reports it.
        const std::string_view name = child.child_value();
        object.name = name.find('\n') == std::string_view::npos ? name : trimmed(name);
    } else if (equalsIgnoringCase(tag, "bndbox")) {
        object.corners = cornersIn(child);
    } else if (equalsIgnoringCase(tag, "part")) {
        if (const std::optional<Corners> corners = cornersIn(childElement(child, "bndbox")))
            object.parts.emplace_back(textOf(childElement(child, "name")), *corners);
    } else if (equalsIgnoringCase(tag, "point")) {
        if (const auto [x, y] = numbersIn<2>(child, {"x", "y"}); x && y)
            object.point = QPointF(*x, *y);
    } else if (equalsIgnoringCase(tag, "actions")) {
        for (const pugi::xml_node action : child)
            addFlag(object, action.name(), action);
    } else if (equalsIgnoringCase(tag, "attributes")) {
        for (const pugi::xml_node attribute : child)
            addValue(object, textOf(childElement(attribute, "name")),
                     textOf(childElement(attribute, "value")));
    } else {
        addValue(object, tag, textOf(child));
    }
}

QSize sizeIn(pugi::xml_node size)
{
    const auto side = [](double length) { return length > 0 && length < 1e9 ? int(length) : 0; };
    const auto [width, height] = numbersIn<2>(size, {"width", "height"});
    return {side(width.value_or(0)), side(height.value_or(0))};
}

} // namespace

bool isElement(pugi::xml_node node, std::string_view name)
{
    return equalsIgnoringCase(node.name(), name);
}

pugi::xml_node childElement(pugi::xml_node node, std::string_view name)
{
    if (const pugi::xml_node exact = node.child(name.data()))
        return exact;
    return node.find_child([&](pugi::xml_node child) { return isElement(child, name); });
}

Result<pugi::xml_node> parseXml(const TextFile& text, pugi::xml_document& document, unsigned options)
{
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.utf8.constData(), text.utf8.size(), options, pugi::encoding_utf8);
    if (!parsed) {
        const qsizetype offset = std::min<qsizetype>(parsed.offset, text.utf8.size());
        const bool isCutOff = trimmed(text.view().substr(offset)).size() <= 1;
        return fail(phrase("line %1: the XML %2 (%3)", text.lineOf(text.utf8.constData() + offset),
                           isCutOff ? "ends too early; the file is probably cut off" : "is broken",
                           parsed.description()),
                    text.path);
    }
    if (!isElement(document.document_element(), "annotation"))
        return fail(u"this XML file has no <annotation> at its top"_s, text.path);
    return document.document_element();
}

Result<XmlAnnotation> readXml(const Source& source, const QString& path)
{
    const Result<TextFile> text = readText(source, path);
    if (!text)
        return fail(text.error());
    pugi::xml_document document;
    return parseXml(*text, document, pugi::parse_default | pugi::parse_embed_pcdata)
        .map([&](pugi::xml_node root) {
            XmlAnnotation annotation{{path, text->stamp},
                                     path::stem(path).toUtf8().toStdString(),
                                     std::string(textOf(childElement(root, "filename"))),
                                     sizeIn(childElement(root, "size"))};

            QVarLengthArray<pugi::xml_node, 64> objects;
            for (pugi::xml_node node = root.first_child(); node; node = node.next_sibling()) {
                if (isElement(node, "object"))
                    objects.append(node);
            }
            annotation.objects.reserve(objects.size());
            for (const pugi::xml_node node : objects) {
                XmlObject& object = annotation.objects.emplace_back();
                for (pugi::xml_node child = node.first_child(); child; child = child.next_sibling())
                    readObjectChild(object, child);
            }
            return annotation;
        });
}

} // namespace proofsheet::voc

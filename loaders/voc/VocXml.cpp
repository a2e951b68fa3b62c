#include "loaders/voc/VocXml.h"

namespace proofsheet::voc {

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

} // namespace proofsheet::voc

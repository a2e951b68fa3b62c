#include "loaders/voc/VocBatch.h"

#include "loaders/voc/VocXml.h"
#include "model/files/Path.h"

namespace proofsheet::voc {
namespace {

std::string_view textOf(pugi::xml_node node)
{
    return trimmed(node.child_value());
}

/// In one pass over the children. The first of two namesakes counts.
template <size_t count>
std::optional<std::array<double, count>> numbersIn(pugi::xml_node node,
                                                   const std::array<std::string_view, count>& names,
                                                   std::optional<double> fallback = std::nullopt)
{
    std::array<pugi::xml_node, count> children;
    unsigned lacking = (1U << count) - 1;
    for (pugi::xml_node child = node.first_child(); lacking != 0 && child; child = child.next_sibling()) {
        const char* tag = child.name();
        for (size_t i = 0; i < count; ++i) {
            if ((lacking & 1U << i) != 0 && isTag(tag, names[i])) {
                children[i] = child;
                lacking ^= 1U << i;
                break;
            }
        }
    }
    std::array<double, count> numbers{};
    for (size_t i = 0; i < count; ++i) {
        const std::optional<double> number = parseNumber(children[i].child_value(), true);
        if (!number && !fallback)
            return std::nullopt;
        numbers[i] = number ? *number : *fallback;
    }
    return numbers;
}

std::optional<Box> boxIn(pugi::xml_node node)
{
    const auto corners = numbersIn<4>(node, {"xmin", "ymin", "xmax", "ymax"});
    if (!corners)
        return std::nullopt;
    const auto [xMin, yMin, xMax, yMax] = *corners;
    return Box{xMin, yMin, xMax - xMin, yMax - yMin};
}

QSize sizeIn(pugi::xml_node node)
{
    const auto side = [](double length) { return length > 0 && length < 1e9 ? int(length) : 0; };
    const auto [width, height] = numbersIn<2>(node, {"width", "height"}, 0).value();
    return {side(width), side(height)};
}

/// Adds one <object> to a batch.
class ObjectReader {
public:
    explicit ObjectReader(XmlBatch& batch)
        : m_batch(batch), m_row(Row(batch.objects.size())), m_object(batch.objects.emplace_back())
    {}

    void read(pugi::xml_node node)
    {
        for (pugi::xml_node child = node.first_child(); child; child = child.next_sibling())
            readChild(child);
        // Untrimmed, "car " would hide among the cars; the check for similar classes reports it.
        m_batch.classNames.append(m_name.find('\n') == std::string_view::npos ? m_name : trimmed(m_name));
    }

private:
    void readChild(pugi::xml_node child)
    {
        const char* tag = child.name();
        if (isTag(tag, "name")) {
            m_name = child.child_value();
        } else if (isTag(tag, "bndbox")) {
            m_object.box = boxIn(child);
        } else if (isTag(tag, "difficult")) {
            addFlag("difficult", child);
        } else if (isTag(tag, "truncated")) {
            addFlag("truncated", child);
        } else if (isTag(tag, "occluded")) {
            addFlag("occluded", child);
        } else if (isTag(tag, "part")) {
            addPart(child);
        } else if (isTag(tag, "point")) {
            addPoint(child);
        } else if (isTag(tag, "actions")) {
            for (const pugi::xml_node action : child)
                addFlag(action.name(), action);
        } else if (isTag(tag, "attributes")) {
            for (const pugi::xml_node attribute : child)
                addValue(textOf(childElement(attribute, "name")), textOf(childElement(attribute, "value")));
        } else {
            addValue(tag, textOf(child));
        }
    }

    void addCell(std::string_view name, const CellValue& value)
    {
        if (!m_batch.attributes.hasDroppedColumns())
            m_batch.attributes.set(name, m_row, value);
        if (m_batch.attributes.hasDroppedColumns())
            m_batch.furtherCells.push_back({std::string(name), m_row, value});
    }

    void addFlag(std::string_view name, pugi::xml_node node)
    {
        if (const std::optional<bool> flag = parseFlag(node.child_value()))
            addCell(name, *flag);
    }

    void addValue(std::string_view name, std::string_view value)
    {
        if (name.empty() || value.empty())
            return;
        if (const std::optional<double> number = parseNumber(value))
            addCell(name, *number);
        else if (const std::optional<bool> flag = parseFlag(value))
            addCell(name, *flag);
        else
            addCell(name, std::string(value));
    }

    void addPart(pugi::xml_node node)
    {
        if (const std::optional<Box> box = boxIn(childElement(node, "bndbox"))) {
            m_batch.parts.push_back({m_row, std::string(textOf(childElement(node, "name"))), *box});
            m_object.hasParts = true;
        }
    }

    void addPoint(pugi::xml_node node)
    {
        if (const auto point = numbersIn<2>(node, {"x", "y"})) {
            m_batch.points[m_row] = {point->front(), point->back()};
            m_object.hasPoint = true;
        }
    }

    XmlBatch& m_batch;
    Row m_row;
    XmlBatch::Object& m_object;
    std::string_view m_name;
};

XmlBatch::File readAnnotation(XmlBatch& batch, const TextFile& text, pugi::xml_node root)
{
    const size_t first = batch.objects.size();
    for (pugi::xml_node node = root.first_child(); node; node = node.next_sibling()) {
        if (isElement(node, "object"))
            ObjectReader(batch).read(node);
    }
    return {{text.path, text.stamp},
            path::stem(text.path).toUtf8().toStdString(),
            std::string(textOf(childElement(root, "filename"))),
            sizeIn(childElement(root, "size")),
            rowsBetween(first, batch.objects.size())};
}

} // namespace

XmlBatch XmlBatch::read(const SourcePtr& source, const QString& folder, std::span<const QString> names)
{
    XmlBatch batch;
    batch.files.reserve(names.size());
    pugi::xml_document document;
    readTexts(source, folder, names, [&](const Result<TextFile>& text) {
        batch.files.push_back(text.and_then([&](const TextFile& file) {
            return parseXml(file, document, pugi::parse_default | pugi::parse_embed_pcdata)
                .map([&](pugi::xml_node root) { return readAnnotation(batch, file, root); });
        }));
    });
    return batch;
}

} // namespace proofsheet::voc

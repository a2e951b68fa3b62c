#include "loaders/voc/VocWriter.h"

#include "loaders/export/Numbers.h"
#include "loaders/voc/VocXml.h"
#include "model/files/Path.h"

#include <sstream>

namespace proofsheet::voc {
namespace {

pugi::xml_node ensureChild(pugi::xml_node parent, const char* name)
{
    const pugi::xml_node found = childElement(parent, name);
    return found ? found : parent.append_child(name);
}

void setText(pugi::xml_node parent, const char* name, const QByteArray& text)
{
    // XML cannot hold control characters in any spelling.
    ensureChild(parent, name).text().set(printable(QString::fromUtf8(text)).toUtf8().constData());
}

/// Whole numbers, since most readers call int() on them; never less than a pixel where there was one.
void setBox(pugi::xml_node owner, const Box& box, int origin)
{
    Corners corners = Corners::from(box, origin);
    corners = {std::round(corners.xMin), std::round(corners.yMin), std::round(corners.xMax),
               std::round(corners.yMax)};
    if (box.isProper()) {
        corners.xMax = std::max(corners.xMax, corners.xMin + 1 - origin);
        corners.yMax = std::max(corners.yMax, corners.yMin + 1 - origin);
    }
    const pugi::xml_node node = ensureChild(owner, "bndbox");
    for (const auto& [name, value] : {std::pair("xmin", corners.xMin),
                                      {"ymin", corners.yMin},
                                      {"xmax", corners.xMax},
                                      {"ymax", corners.yMax}})
        setText(node, name, spelled(value));
}

void setSize(pugi::xml_node root, QSize size)
{
    setText(ensureChild(root, "size"), "width", QByteArray::number(std::max(size.width(), 0)));
    setText(ensureChild(root, "size"), "height", QByteArray::number(std::max(size.height(), 0)));
}

void addParts(pugi::xml_node node, const Shape& shape, int origin)
{
    for (const Part& part : shape.parts) {
        const pugi::xml_node child = node.append_child("part");
        setText(child, "name", part.name.toUtf8());
        setBox(child, part.box, origin);
    }
}

QByteArray textOf(const pugi::xml_document& document, unsigned flags)
{
    std::ostringstream stream;
    document.save(stream, "\t", flags | pugi::format_no_declaration, pugi::encoding_utf8);
    return QByteArray::fromStdString(stream.str());
}

void addAttributes(pugi::xml_node node, const ObjectTable& objects, Row object)
{
    for (const Attribute& attribute : objects.attributes) {
        const QVariant value = attribute.value(object);
        if (!value.isValid() || attribute.name == "iscrowd"_L1)
            continue;
        const bool isFlag = attribute.kind == Attribute::Kind::Flag;
        if (attribute.name == "pose"_L1
            || (isFlag
                && QStringList{u"difficult"_s, u"truncated"_s, u"occluded"_s}.contains(attribute.name))) {
            setText(node, attribute.name.toUtf8().constData(),
                    isFlag ? QByteArray::number(value.toInt()) : displayText(value).toUtf8());
            continue;
        }
        const pugi::xml_node entry = ensureChild(node, "attributes").append_child("attribute");
        setText(entry, "name", attribute.name.toUtf8());
        setText(entry, "value",
                isFlag ? QByteArray(value.toBool() ? "True" : "False") : displayText(value).toUtf8());
    }
}

Result<QByteArray> newXml(ExportJob& job, const ExportItem& item, const QString& imageName)
{
    return job.sceneOf(item).map([&](const Scene& scene) {
        pugi::xml_document document;
        const pugi::xml_node root = document.append_child("annotation");
        setText(root, "folder", "JPEGImages");
        setText(root, "filename", imageName.toUtf8());
        setSize(root, scene.size);
        setText(childElement(root, "size"), "depth", "3");
        setText(root, "segmented", "0");
        for (const SceneObject& object : scene.objects) {
            if (!job.acceptsBox(object))
                continue;
            const pugi::xml_node node = document.document_element().append_child("object");
            setText(node, "name", job.subset.classes[object.category].name.toUtf8());
            for (const auto& [name, value] :
                 {std::pair("pose", "Unspecified"), {"truncated", "0"}, {"difficult", "0"}})
                setText(node, name, value);
            const Box box = Box::from(object.extent());
            setBox(node, box, 1);
            job.change(u"boxes rounded to whole pixels"_s,
                       std::ranges::all_of(std::array{box.x, box.y, box.width, box.height},
                                           [](double value) { return value == std::floor(value); })
                           ? 0
                           : 1);
            addParts(node, object.shape, 1);
            if (!object.score)
                addAttributes(node, job.dataset.objects, object.row);
        }
        return textOf(document, pugi::format_indent);
    });
}

void moveObject(pugi::xml_node node, const SceneObject& object, int origin)
{
    if (object.box)
        setBox(node, *object.box, origin);
    while (node.remove_child(childElement(node, "part"))) {
    }
    addParts(node, object.shape, origin);
    if (object.shape.keypoints.empty() || !object.shape.keypoints.front().isLabelled()) {
        node.remove_child(childElement(node, "point"));
        return;
    }
    const QPoint point = object.shape.keypoints.front().position.toPoint() + QPoint(origin, origin);
    setText(ensureChild(node, "point"), "x", QByteArray::number(point.x()));
    setText(ensureChild(node, "point"), "y", QByteArray::number(point.y()));
}

void noteStaleElements(ExportJob& job, pugi::xml_node object)
{
    static const QStringList known =
        u"name bndbox part point pose truncated difficult occluded actions"_s.split(u' ');
    for (const pugi::xml_node child : object) {
        if (child.type() == pugi::node_element && !known.contains(toText(child.name()), Qt::CaseInsensitive))
            job.note(phrase(
                "The element <%1> was kept as it was on objects whose geometry changed, so it may be stale.",
                child.name()));
    }
}

/// Whether anything changed.
bool editObjects(ExportJob& job, const ExportItem& item, pugi::xml_node root, const Scene* moved, int origin)
{
    std::vector<pugi::xml_node> nodes;
    std::ranges::copy_if(root, std::back_inserter(nodes),
                         [](pugi::xml_node node) { return isElement(node, "object"); });
    const RowRange rows = job.dataset.objects.ofSample[item.sample];
    bool changed = moved != nullptr;
    for (const Row row : rowsBetween(rows.first, rows.first + std::min<size_t>(rows.size(), nodes.size()))) {
        const pugi::xml_node node = nodes[row - rows.first];
        if (!job.subset.has(row, Subset::Kept)) {
            if (node.previous_sibling().type() == pugi::node_pcdata)
                root.remove_child(node.previous_sibling());
            changed = root.remove_child(node);
            continue;
        }
        const qint32 category = job.dataset.objects.category[row];
        if (const QString& name = job.subset.classes[job.subset.classOf[category]].name;
            name != job.dataset.categories[category].name) {
            setText(node, "name", name.toUtf8());
            changed = true;
        }
        if (moved && (job.options.transform.isActive() || job.subset.has(row, Subset::Clipped))) {
            moveObject(node, *moved->object(row), origin);
            noteStaleElements(job, node);
        }
    }
    return changed;
}

} // namespace

Result<QByteArray> xmlFor(ExportJob& job, const ExportItem& item, const QString& imageName,
                          const VocRecords* records)
{
    if (!records)
        return newXml(job, item, imageName);
    const QString& source = job.dataset.files[job.dataset.samples.file[item.sample]].path;
    const Result<TextFile> text = readText(*job.dataset.source, source);
    pugi::xml_document document;
    constexpr unsigned keepingEverything =
        pugi::parse_default | pugi::parse_comments | pugi::parse_pi | pugi::parse_ws_pcdata;
    const Result<pugi::xml_node> root =
        text.and_then([&](const TextFile& file) { return parseXml(file, document, keepingEverything); });
    const Result<Scene> moved = job.movesShapes(item) ? job.sceneOf(item) : Scene();
    if (!root || !moved)
        return fail(root ? moved.error() : root.error());

    bool changed = editObjects(job, item, *root, moved->sample == noRow ? nullptr : &*moved, records->origin);
    if (job.options.transform.isActive() || item.repairsSize) {
        setSize(*root, job.options.transform.isActive() ? moved->size : item.size);
        changed = true;
    }
    if (imageName != path::fileName(job.dataset.samples.name.text(item.sample))) {
        setText(*root, "filename", imageName.toUtf8());
        changed = true;
    }
    return changed ? textOf(document, pugi::format_raw) + '\n' : job.dataset.source->read(source);
}

} // namespace proofsheet::voc

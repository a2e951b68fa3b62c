#include "loaders/coco/CocoFile.h"
#include "loaders/common/Tokens.h"

#include "loaders/common/ImageSearch.h"

namespace proofsheet::coco {
namespace {

using json::Value;

template <class Record>
[[gnu::noinline]] void complain(Batch<Record>& batch, size_t record, const char* message)
{
    batch.problems.push_back({Row(record), toText(message)});
}

/// Exporters put attributes among a record's members, or in a member called "attributes".
template <class Record>
[[gnu::noinline]] void readAttribute(Batch<Record>& batch, size_t record, std::string_view key, Value value)
{
    const auto add = [&](std::string_view name, Value member) {
        if (std::optional<CellValue> cell = json::cell(member))
            batch.cells.push_back({Row(record), std::string(name), std::move(*cell)});
    };
    if (key == "attributes" && value.type() == json::Type::object)
        json::forEachMember(value, add);
    else
        add(key, value);
}

int readLength(Value value)
{
    const double length = json::number(value).value_or(0);
    return length > 0 && length < 1e9 ? int(length) : 0;
}

/// LVIS names no file; the last two parts of the address are its folder and its name.
std::string_view nameFromAddress(std::string_view address)
{
    const size_t last = address.rfind('/');
    return last == std::string_view::npos || last == 0 ? address
                                                       : address.substr(address.rfind('/', last - 1) + 1);
}

std::vector<std::pair<int, int>> readSkeleton(Value value)
{
    std::vector<std::pair<int, int>> bones;
    json::forEachElement(value, [&](Value bone) {
        std::vector<int> ends;
        json::forEachElement(bone, [&](Value end) { ends.push_back(readLength(end)); });
        if (ends.size() == 2)
            bones.emplace_back(ends[0], ends[1]);
    });
    // The official numbering starts at 1, which a 0 anywhere rules out.
    if (std::ranges::none_of(bones, [](auto bone) { return bone.first == 0 || bone.second == 0; })) {
        for (auto& [from, to] : bones)
            --from, --to;
    }
    return bones;
}

/// False when the value is there but is no box.
bool readBox(Value value, ObjectTable::Record& object)
{
    if (json::isEmpty(value))
        return true;
    std::array<double, 4> numbers{};
    size_t count = 0;
    bool usable = true;
    json::forEachElement(value, [&](Value element) {
        const std::optional<double> number = json::number(element);
        usable = usable && number && count < numbers.size();
        if (usable)
            numbers[count++] = *number;
    });
    if (!usable || count != numbers.size())
        return false;
    object.box = {numbers[0], numbers[1], numbers[2], numbers[3]};
    object.traits |= ObjectTable::HasBox;
    return true;
}

[[gnu::noinline, gnu::flatten]] void countKeypoints(Value value, ObjectTable::Record& object)
{
    size_t place = 0;
    json::forEachElement(value, [&](Value element) {
        if (++place % 3 == 0 && json::number(element) > 0.0)
            ++object.keypoints;
    });
    if (place > 0)
        object.traits |= ObjectTable::HasDetail;
}

class AnnotationReader {
public:
    explicit AnnotationReader(Batch<Annotation>& batch) : m_batch(batch) {}

    /// Adds one record, or for a panoptic annotation one for each of its segments.
    /// Flattened, since handing simdjson's values from call to call costs as much as parsing them.
    [[gnu::flatten]] void read(Value value, Annotation::Kind kind)
    {
        const size_t index = m_batch.records.size();
        m_batch.records.emplace_back();
        if (value.type() != json::Type::object)
            return complain(m_batch, index, "it is not a JSON object");
        m_batch.records[index].kind = kind;
        json::forEachMember(value,
                            [&](std::string_view key, Value member) { readMember(index, key, member); });
        for (Annotation& segment : std::span(m_batch.records).subspan(index + 1))
            segment.imageId = m_batch.records[index].imageId;
        m_batch.lacksBoxes = m_batch.lacksBoxes || m_batch.records[index].lacksBox();
    }

private:
    [[gnu::noinline]] void readSegments(Value value)
    {
        json::forEachElement(value, [&](Value segment) { read(segment, Annotation::Kind::Segment); });
    }

    void readMember(size_t index, std::string_view key, Value value)
    {
        Annotation& record = m_batch.records[index];
        ObjectTable::Record& object = record.object;
        if (key == "id") {
            object.id = json::id(value, m_batch.idTexts);
        } else if (key == "image_id") {
            record.imageId = json::id(value, m_batch.idTexts);
        } else if (key == "category_id") {
            record.categoryId = json::id(value, m_batch.idTexts);
        } else if (key == "bbox") {
            if (!readBox(value, object))
                complain(m_batch, index, "its bbox is not four numbers");
        } else if (key == "area") {
            const std::optional<double> area = json::number(value);
            if (area && !std::isfinite(*area))
                complain(m_batch, index, "its area is not a finite number");
            else
                object.declaredArea = area.value_or(missingNumber);
        } else if (key == "iscrowd") {
            const std::optional<double> crowd = json::number(value);
            record.statesCrowd = crowd.has_value();
            object.traits |= crowd > 0.0 ? ObjectTable::Crowd : 0;
        } else if (key == "segmentation") {
            object.traits |= json::isEmpty(value) ? 0 : ObjectTable::HasMask;
        } else if (key == "keypoints") {
            countKeypoints(value, object);
        } else if (key == "caption") {
            object.category = qint32(m_batch.texts.size());
            m_batch.texts.append(json::text(value).value_or(""));
            record.kind = Annotation::Kind::Caption;
        } else if (key == "segments_info" && record.kind != Annotation::Kind::Segment) {
            record.kind = Annotation::Kind::Panoptic;
            readSegments(value);
        } else if (key != "num_keypoints") {
            readAttribute(m_batch, index, key, value);
        }
    }

    Batch<Annotation>& m_batch;
};

} // namespace

void blankPolygons(std::span<char> text)
{
    const std::string_view whole(text.data(), text.size());
    for (size_t at = 0; (at = whole.find('[', at)) != std::string_view::npos;) {
        const std::string_view before = trimmed(whole.substr(0, at++));
        // A quote after a letter ends a string, so what follows the colon is not inside one.
        if (!before.ends_with("\"segmentation\":"))
            continue;
        at += std::strspn(&text[at], " \t\r\n");
        if (text[at] != '[')
            continue;
        const size_t numbers = std::strcspn(&text[++at], "[]{}\"");
        std::fill_n(&text[at], numbers, ' ');
        at += numbers;
    }
}

template <>
[[gnu::flatten]] void Batch<Image>::read(Value value)
{
    const size_t index = records.size();
    Image& image = records.emplace_back();
    if (value.type() != json::Type::object)
        return complain(*this, index, "it is not a JSON object");
    std::string_view name;
    std::string_view address;
    json::forEachMember(value, [&](std::string_view key, Value member) {
        if (key == "id")
            image.id = json::id(member, idTexts);
        else if (key == "file_name")
            name = json::text(member).value_or("");
        else if (key == "coco_url")
            address = name.empty() ? json::text(member).value_or("") : "";
        else if (key == "width")
            image.size.setWidth(readLength(member));
        else if (key == "height")
            image.size.setHeight(readLength(member));
        else if (key != "license" && key != "flickr_url" && key != "date_captured")
            readAttribute(*this, index, key, member);
    });
    if (name.empty() && address.empty())
        return complain(*this, index, "it has no file_name");
    if (image.id == noId)
        complain(*this, index, "it has no id, so no annotation can refer to it");
    image.name = texts.size();
    texts.append(tidyImageName(name.empty() ? nameFromAddress(address) : name));
}

template <>
void Batch<CategoryRecord>::read(Value value)
{
    Category& category = records.emplace_back().category;
    if (value.type() == json::Type::object) {
        json::forEachMember(value, [&](std::string_view key, Value member) {
            if (key == "id")
                category.id = json::id(member, idTexts);
            else if (key == "name")
                category.name = toText(json::text(member).value_or(""));
            else if (key == "keypoints")
                json::forEachElement(member, [&](Value name) {
                    category.keypointNames.append(toText(json::text(name).value_or("")));
                });
            else if (key == "skeleton")
                category.skeleton = readSkeleton(member);
        });
    }
    if (category.id == noId)
        complain(*this, records.size() - 1, "it has no id");
}

template <>
void Batch<Annotation>::read(Value value)
{
    AnnotationReader(*this).read(value, Annotation::Kind::Object);
}

} // namespace proofsheet::coco

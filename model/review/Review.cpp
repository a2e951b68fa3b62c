#include "model/review/Review.h"

#include <nlohmann/json.hpp>

namespace proofsheet {
namespace {

using Json = nlohmann::json;
constexpr const char* formatName = "proofsheet-review";

QString textIn(const Json& object, const char* key)
{
    return QString::fromStdString(object.value(key, ""));
}

nlohmann::ordered_json jsonOf(const TagTarget& target)
{
    if (!target.isObject())
        return target.image.toStdString();
    nlohmann::ordered_json object{{"image", target.image.toStdString()}};
    if (!target.id.isEmpty()) {
        object["id"] = target.id.toStdString();
        return object;
    }
    object["class"] = target.className.toStdString();
    object["box"] = target.box;
    if (target.copy > 0)
        object["copy"] = target.copy;
    return object;
}

TagTarget targetIn(const Json& json)
{
    if (json.is_string())
        return {QString::fromStdString(json)};
    const QString image = QString::fromStdString(json.at("image"));
    if (const QString id = textIn(json, "id"); !id.isEmpty())
        return {image, id};
    return {image,
            {},
            textIn(json, "class"),
            json.value("box", std::vector<double>()),
            int(std::clamp(json.value("copy", 0.0), 0.0, double(std::numeric_limits<int>::max())))};
}

} // namespace

QString TagTarget::text() const
{
    if (!isObject())
        return image;
    QStringList numbers;
    for (const double number : box)
        numbers.append(toText(number));
    return id.isEmpty() ? phrase("%1: %2 at %3", image, className, numbers.join(u", "))
                        : phrase("%1: object %2", image, id);
}

Result<Review> Review::fromJson(const QByteArray& json)
try {
    const Json document = Json::parse(json.begin(), json.end());
    if (!document.is_object() || document.value("format", "") != formatName)
        return fail(u"this is not a file of Proofsheet's tags"_s);
    if (document.at("version").get<double>() > version)
        return fail(u"it was written by a later version of Proofsheet"_s, {}, Error::Code::TooLarge);
    Review review{textIn(document, "root")};
    for (const auto& [tag, targets] : document.at("tags").get_ref<const Json::object_t&>()) {
        std::set<TagTarget>& held = review.tags[QString::fromStdString(tag)];
        for (const Json& entry : targets.get_ref<const Json::array_t&>()) {
            const TagTarget target = targetIn(entry);
            if (entry.is_object() && !target.isObject())
                return fail(phrase("an object of %1 has neither an id nor a class", target.image));
            held.insert(held.end(), target);
        }
    }
    for (const auto& [name, query] : document.at("queries").get_ref<const Json::object_t&>())
        review.queries[QString::fromStdString(name)] = QString::fromStdString(query);
    return review;
} catch (const Json::exception& error) {
    return fail(toText(error.what()).section(u"] "_s, 1));
}

QByteArray Review::toJson() const
{
    using Ordered = nlohmann::ordered_json;
    Ordered document{{"format", formatName},
                     {"version", version},
                     {"root", root.toStdString()},
                     {"queries", Ordered::object()},
                     {"tags", Ordered::object()}};
    for (const auto& [name, query] : queries)
        document["queries"][name.toStdString()] = query.toStdString();
    for (const auto& [tag, targets] : tags) {
        Ordered& list = document["tags"][tag.toStdString()] = Ordered::array();
        for (const TagTarget& target : targets)
            list.push_back(jsonOf(target));
    }
    return QByteArray::fromStdString(document.dump(1) + '\n');
}

void Review::merge(const Review& other)
{
    for (const auto& [tag, targets] : other.tags)
        tags[tag].insert(targets.begin(), targets.end());
    for (const auto& [name, query] : other.queries) {
        QString free = name;
        for (int number = 2; queries.contains(free) && queries[free] != query; ++number)
            free = phrase("%1 (%2)", name, number);
        queries[free] = query;
    }
}

} // namespace proofsheet

#include "loaders/json/Editing.h"

#include "loaders/common/Tokens.h"
#include "loaders/export/Numbers.h"

#include <nlohmann/json.hpp>

namespace proofsheet::json {

std::vector<std::pair<std::string, std::string_view>> partsOf(std::string_view container)
{
    container = trimmed(container);
    std::string padded(container);
    padded.append(simdjson::SIMDJSON_PADDING, ' ');
    std::vector<std::pair<std::string, std::string_view>> parts;
    const auto endLast = [&](const char* next) {
        if (parts.empty())
            return;
        std::string_view& text = parts.back().second;
        text = trimmed({text.data(), container.data() + (next - padded.data())});
        text = text.ends_with(',') ? trimmed(text.substr(0, text.size() - 1)) : text;
    };
    const auto add = [&](std::string_view key, Value value) {
        parts.emplace_back(key, container.substr(value.raw_json_token().data() - padded.data(), 0));
    };
    const std::optional<QString> broken =
        parse(std::string_view(padded.data(), container.size()), [&](Value root) {
            if (root.type() == Type::array) {
                forEachElement(root, [&](Value element) {
                    endLast(element.raw_json_token().data());
                    add({}, element);
                });
                return;
            }
            for (simdjson::ondemand::field field : root.get_object()) {
                endLast(field.key().raw() - 1);
                const std::string_view key = keyOf(field);
                add(key, field.value());
            }
        });
    if (broken)
        return {};
    endLast(padded.data() + container.size() - 1);
    return parts;
}

QByteArray edited(std::string_view object, const Edits& edits)
{
    QByteArray result;
    const char* copied = object.data();
    const auto parts = edits.empty() ? decltype(partsOf(object))() : partsOf(object);
    for (const auto& [key, value] : parts) {
        if (const auto edit = std::ranges::find(edits, key, &Edits::value_type::first); edit != edits.end()) {
            result.append(copied, value.data() - copied).append(edit->second);
            copied = value.end();
        }
    }
    const char* end = parts.empty() ? object.data() + 1 : parts.back().second.end();
    result.append(copied, end - copied);
    for (const auto& [key, value] : edits) {
        if (std::ranges::count(parts, key, &decltype(parts)::value_type::first) == 0)
            result += (result.endsWith('{') ? "" : ",") + quotedText(toText(key)) + ':' + value;
    }
    return result.append(end, object.end() - end);
}

QByteArray quotedText(const QString& text)
{
    return QByteArray::fromStdString(nlohmann::json(text.toStdString()).dump());
}

QByteArray spelledValue(const QVariant& value)
{
    switch (value.typeId()) {
    case QMetaType::Bool: return value.toBool() ? "true" : "false";
    case QMetaType::Double:
        return std::isfinite(value.toDouble()) ? exactText(value.toDouble()).toLatin1() : "null";
    case QMetaType::QString: return quotedText(value.toString());
    default: return "null";
    }
}

QByteArray joined(const QByteArrayList& parts, char opening)
{
    return opening + parts.join(',') + (opening == '[' ? ']' : '}');
}

QByteArray numberList(std::span<const double> numbers)
{
    QByteArrayList parts;
    for (const double number : numbers)
        parts.append(std::isfinite(number) ? spelled(number) : "null");
    return joined(parts);
}

QByteArray objectOf(const Edits& members)
{
    QByteArrayList parts;
    for (const auto& [key, value] : members) {
        const bool isPlain =
            std::ranges::all_of(key, [](char letter) { return letter >= '^' && letter <= 'z'; });
        parts.append(
            (isPlain ? '"' + QByteArray(key.data(), qsizetype(key.size())) + '"' : quotedText(toText(key)))
            + ':' + value);
    }
    return joined(parts, '{');
}

} // namespace proofsheet::json

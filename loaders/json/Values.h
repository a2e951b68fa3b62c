#pragma once

#include "loaders/common/Tokens.h"
#include "model/dataset/Attribute.h"
#include "model/dataset/SourceId.h"

#include <simdjson.h>

/// Reading values as people write them. Broken JSON throws simdjson_error; a value of another
/// type gives nothing.
namespace proofsheet::json {

using Value = simdjson::ondemand::value;
using Type = simdjson::ondemand::json_type;

[[gnu::always_inline]] inline std::string_view keyOf(simdjson::ondemand::field& field)
{
    // Unescaping copies, and keys hardly ever need it.
    const char* begin = field.key().raw();
    const char* end = begin;
    while (*end != '"' && *end != '\\')
        ++end;
    return *end == '"' ? std::string_view(begin, end) : std::string_view(field.unescaped_key());
}

/// Calls `visit(key, value)` for each member. What it does not read is skipped unchecked.
void forEachMember(Value object, const auto& visit)
{
    for (simdjson::ondemand::field field : object.get_object()) {
        const std::string_view key = keyOf(field);
        visit(key, field.value());
    }
}

/// Nothing is visited unless `array` is one.
void forEachElement(Value array, const auto& visit)
{
    if (array.type() != Type::array)
        return;
    for (Value element : array.get_array())
        visit(element);
}

std::optional<double> unusualNumber(Value value);

/// Also from "640", true and false, and Python's NaN and Infinity.
[[gnu::always_inline]] inline std::optional<double> number(Value value)
{
    double result = 0;
    return value.get_double().get(result) == simdjson::SUCCESS ? result : unusualNumber(value);
}

SourceId unusualId(Value value, IdTexts& texts);

inline SourceId id(Value value, IdTexts& texts)
{
    const std::string_view spelled = value.raw_json_token();
    int64_t result = 0;
    if (value.get_int64().get(result) != simdjson::SUCCESS)
        return unusualId(value, texts);
    return isNumeric(result) ? SourceId(result) : texts.idFor(trimmed(spelled));
}

/// A string, or a number as it is spelled. Valid until the parser reads its next document.
std::optional<std::string_view> text(Value value);
/// A flag, a number or a text.
std::optional<CellValue> cell(Value value);
/// True for null, [], {} and "".
inline bool isEmpty(Value value)
{
    const std::string_view start = value.raw_json_token();
    if (!start.starts_with('[') && !start.starts_with('{'))
        return trimmed(start) == "null" || trimmed(start) == "\"\"";
    // The token runs up to the next one, and the buffer is padded.
    const char next = *(start.data() + start.size());
    return next == ']' || next == '}';
}
/// Reads all of the value, to be sure that it is JSON.
void validate(Value value, int depth = 0);

/// A parser for the calling thread.
simdjson::ondemand::parser& threadParser();

/// simdjson's complaint in plainer words.
QString describe(simdjson::error_code error);

/// Calls `read` with the object or array in `source`, which must be followed by SIMDJSON_PADDING
/// readable bytes. Gives a sentence when the JSON is broken.
std::optional<QString> parse(std::string_view source, const std::function<void(Value)>& read);
/// Whether the padded `source` is JSON, allowing NaN and Infinity.
bool isValid(std::string_view source);
/// The same for a whole file, where the sentence starts with the line.
std::optional<QString> parseDocument(QByteArray source, const std::function<void(Value)>& read);
/// For bytes without padding.
std::optional<QString> parse(QByteArray source, const std::function<void(Value)>& read);

} // namespace proofsheet::json

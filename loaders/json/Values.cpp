#include "loaders/json/Values.h"

#include "loaders/common/TextFile.h"
#include "loaders/common/Tokens.h"

#include <cmath>

namespace proofsheet::json {
namespace {

constexpr int deepestNesting = 200;

std::string_view token(Value value)
{
    return trimmed(value.raw_json_token());
}

/// Of anything but a string, an array or an object.
std::optional<CellValue> literal(Value value)
{
    const std::string_view word = token(value);
    if (word == "null")
        return std::nullopt;
    if (word == "true" || word == "false")
        return word == "true";
    if (word == "NaN" || word == "Infinity" || word == "-Infinity")
        return parseNumber(word).value_or(missingNumber);
    return double(value.get_double());
}

char opening(Value value)
{
    return *value.raw_json_token().data();
}
bool isContainer(Value value)
{
    return opening(value) == '[' || opening(value) == '{';
}

} // namespace

std::optional<CellValue> cell(Value value)
{
    if (opening(value) == '"')
        return std::string(std::string_view(value.get_string()));
    return isContainer(value) ? std::nullopt : literal(value);
}

std::optional<double> unusualNumber(Value value)
{
    const std::optional<CellValue> read = cell(value);
    if (!read)
        return std::nullopt;
    if (const auto* spelled = std::get_if<std::string>(&*read))
        return parseNumber(*spelled);
    if (const auto* flag = std::get_if<bool>(&*read))
        return *flag ? 1 : 0;
    return std::get<double>(*read);
}

SourceId unusualId(Value value, IdTexts& texts)
{
    if (opening(value) == '"')
        return texts.idFor(value.get_string());
    const std::string_view spelled = token(value);
    const std::optional<double> read = unusualNumber(value);
    if (!read || !std::isfinite(*read))
        return noId;
    constexpr double exactLimit = 0x1p53;
    return std::abs(*read) < exactLimit && *read == std::trunc(*read) ? SourceId(*read)
                                                                      : texts.idFor(spelled);
}

std::optional<std::string_view> text(Value value)
{
    if (opening(value) == '"')
        return std::string_view(value.get_string());
    const std::string_view spelled = token(value);
    return cell(value) ? std::optional(spelled) : std::nullopt;
}

void validate(Value value, int depth)
{
    if (depth > deepestNesting)
        throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
    switch (opening(value)) {
    case '{':
        forEachMember(value, [&](std::string_view, Value member) { validate(member, depth + 1); });
        break;
    case '[': forEachElement(value, [&](Value element) { validate(element, depth + 1); }); break;
    case '"': text(value); break;
    default: number(value);
    }
}

simdjson::ondemand::parser& threadParser()
{
    thread_local simdjson::ondemand::parser parser;
    return parser;
}

QString describe(simdjson::error_code error)
{
    switch (error) {
    case simdjson::UTF8_ERROR: return notUtf8Message();
    case simdjson::DEPTH_ERROR: return phrase("the JSON is nested more than %1 deep", deepestNesting);
    case simdjson::NUMBER_ERROR:
    case simdjson::INCORRECT_TYPE: return u"the JSON is broken: this is not a value"_s;
    case simdjson::UNESCAPED_CHARS:
    case simdjson::UNCLOSED_STRING:
    case simdjson::STRING_ERROR: return u"the JSON is broken inside a string"_s;
    case simdjson::CAPACITY:
    case simdjson::MEMALLOC: return u"a record is too large to read"_s;
    default: return u"the JSON is broken: a comma, colon, quote or bracket is missing or out of place"_s;
    }
}

/// Moves `place` to the fault, where that is known.
static std::optional<QString> parseAt(std::string_view source, const std::function<void(Value)>& read,
                                      const char*& place)
{
    const std::string_view whole = trimmed(source);
    place = whole.end();
    if (!whole.starts_with('{') && !whole.starts_with('[')) {
        place = whole.begin();
        return u"the JSON does not start with a bracket"_s;
    }
    // simdjson runs past the end of a container that is never closed.
    if (!whole.ends_with(whole.starts_with('{') ? '}' : ']'))
        return u"the JSON ends too early; the file is probably cut off"_s;
    simdjson::ondemand::document document;
    if (const simdjson::error_code error =
            threadParser().iterate(source, source.size() + simdjson::SIMDJSON_PADDING).get(document))
        return describe(error);
    try {
        read(document.get_value());
        return std::nullopt;
    } catch (const simdjson::simdjson_error& error) {
        std::ignore = document.current_location().get(place);
        return describe(error.error());
    }
}

std::optional<QString> parse(std::string_view source, const std::function<void(Value)>& read)
{
    const char* place = nullptr;
    return parseAt(source, read, place);
}

std::optional<QString> parseDocument(QByteArray source, const std::function<void(Value)>& read)
{
    const size_t length = source.size();
    source.append(simdjson::SIMDJSON_PADDING, ' ');
    const char* place = nullptr;
    const std::optional<QString> broken = parseAt({source.constData(), length}, read, place);
    return broken ? phrase("line %1: %2", 1 + std::count(source.constData(), place, '\n'), *broken) : broken;
}

bool isValid(std::string_view source)
{
    // The DOM parser is the faster judge, but knows no NaN and no number past 64 bits.
    thread_local simdjson::dom::parser strict;
    return strict.parse(source.data(), source.size(), false).error() == simdjson::SUCCESS
           || !parse(source, [](Value value) { validate(value); });
}

std::optional<QString> parse(QByteArray source, const std::function<void(Value)>& read)
{
    const size_t length = source.size();
    source.append(simdjson::SIMDJSON_PADDING, ' ');
    return parse(std::string_view(source.constData(), length), read);
}

} // namespace proofsheet::json

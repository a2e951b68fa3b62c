#include "loaders/common/Tokens.h"

#include <algorithm>
#include <charconv>
#include <string>

namespace proofsheet {

size_t estimateLines(std::string_view text, char ending)
{
    const std::string_view start = text.substr(0, 1 << 16);
    return (std::ranges::count(start, ending) + 1) * (text.size() + text.size() / 8) / (start.size() + 1) + 1;
}

std::vector<std::string_view> splitLines(std::string_view text)
{
    const char ending = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    std::vector<std::string_view> lines;
    // Growing would touch twice the memory.
    lines.reserve(estimateLines(text, ending));
    while (!text.empty()) {
        const size_t length = std::min(text.find(ending), text.size());
        if (const std::string_view line = trimmed(text.substr(0, length)); !line.empty())
            lines.push_back(line);
        text.remove_prefix(std::min(length + 1, text.size()));
    }
    return lines;
}

bool parseAnyNumber(std::string_view text, bool decimalComma, double& number)
{
    text = trimmed(text);
    if (text.starts_with('+'))
        text.remove_prefix(1);
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (end == text.end())
        return error == std::errc();
    if (!decimalComma || *end != ',')
        return false;
    std::string pointed(text);
    pointed[end - text.begin()] = '.';
    return parseAnyNumber(pointed, false, number);
}

std::optional<bool> parseFlag(std::string_view text)
{
    text = trimmed(text);
    if (const auto number = parseNumber(text); number == 0.0 || number == 1.0)
        return number == 1.0;
    if (equalsIgnoringCase(text, "true") || equalsIgnoringCase(text, "yes"))
        return true;
    if (equalsIgnoringCase(text, "false") || equalsIgnoringCase(text, "no"))
        return false;
    return std::nullopt;
}

bool parseNumberRow(std::string_view row, std::vector<double>& numbers)
{
    // In "0 0,5 0,5" blanks part the numbers, so the commas are decimal ones; in "0, 0.5" they are not.
    const bool decimalComma =
        row.find(',') != std::string_view::npos && row.find('.') == std::string_view::npos
        && row.find(", ") == std::string_view::npos && row.find_first_of(" \t;") != std::string_view::npos;
    const auto parts = [&](char letter) {
        return isBlank(letter) || letter == ';' || (letter == ',' && !decimalComma);
    };
    for (const char* at = row.begin(); (at = std::find_if_not(at, row.end(), parts)) != row.end();) {
        const char* end = std::find_if(at, row.end(), parts);
        const std::optional<double> number = parseNumber({at, end}, decimalComma);
        if (!number)
            return false;
        numbers.push_back(*number);
        at = end;
    }
    return true;
}

std::string_view stemOf(std::string_view path)
{
    size_t begin = path.size();
    size_t end = path.size();
    for (; begin > 0 && path[begin - 1] != '/' && path[begin - 1] != '\\'; --begin) {
        if (path[begin - 1] == '.' && end == path.size())
            end = begin - 1;
    }
    return path.substr(begin, end - begin);
}

} // namespace proofsheet

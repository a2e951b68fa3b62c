#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

namespace proofsheet {

constexpr bool isBlank(char letter)
{
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

constexpr std::string_view trimmed(std::string_view text)
{
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

/// From the start of the text, and a little generous: for reserving room.
size_t estimateLines(std::string_view text, char ending = '\n');

/// Trimmed, without the blank ones, whichever way they end.
std::vector<std::string_view> splitLines(std::string_view text);

/// Takes the next word off `text`; words are parted by runs of blanks. Empty at the end.
constexpr std::string_view takeWord(std::string_view& text)
{
    size_t begin = 0;
    while (begin < text.size() && isBlank(text[begin]))
        ++begin;
    size_t end = begin;
    while (end < text.size() && !isBlank(text[end]))
        ++end;
    const std::string_view word(text.data() + begin, end - begin);
    text.remove_prefix(end);
    return word;
}

/// For parseNumber. An optional would come back through memory, and stall its reader.
bool parseAnyNumber(std::string_view text, bool decimalComma, double& number);

/// The whole of `text` as a number, in any locale's process. "12,5" counts only with `decimalComma`.
inline std::optional<double> parseNumber(std::string_view text, bool decimalComma = false)
{
    // Most are small whole numbers, which need neither a call nor the work of a double.
    unsigned whole = 0;
    size_t digits = 0;
    for (; digits < std::min<size_t>(text.size(), 9) && unsigned(text[digits] - '0') <= 9; ++digits)
        whole = 10 * whole + unsigned(text[digits] - '0');
    if (digits > 0 && digits == text.size())
        return whole;
    double number = 0;
    return parseAnyNumber(text, decimalComma, number) ? std::optional(number) : std::nullopt;
}

/// 1, 0, true, false, yes or no.
std::optional<bool> parseFlag(std::string_view text);

/// Appends the numbers of a row parted by blanks, commas or semicolons. False if one is not a number.
bool parseNumberRow(std::string_view row, std::vector<double>& numbers);

/// Of ASCII letters.
constexpr char toLower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? char(letter - 'A' + 'a') : letter;
}

constexpr bool equalsIgnoringCase(std::string_view a, std::string_view b)
{
    return std::ranges::equal(a, b, {}, toLower, toLower);
}

/// The file name without folders and without its last extension.
std::string_view stemOf(std::string_view path);

} // namespace proofsheet

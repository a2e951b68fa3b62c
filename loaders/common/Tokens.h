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

/// The whole of `text` as a number, in any locale's process. "12,5" counts only with `decimalComma`.
std::optional<double> parseNumber(std::string_view text, bool decimalComma = false);

/// 1, 0, true, false, yes or no.
std::optional<bool> parseFlag(std::string_view text);

/// Appends the numbers of a row parted by blanks, commas or semicolons. False if one is not a number.
bool parseNumberRow(std::string_view row, std::vector<double>& numbers);

/// Of ASCII letters.
constexpr bool equalsIgnoringCase(std::string_view a, std::string_view b)
{
    const auto lower = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    };
    return std::ranges::equal(a, b, {}, lower, lower);
}

/// The file name without folders and without its last extension.
std::string_view stemOf(std::string_view path);

} // namespace proofsheet

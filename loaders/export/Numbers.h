#pragma once

#include <QByteArray>

#include <array>
#include <charconv>
#include <cmath>

namespace proofsheet {

/// `number` without the noise that arithmetic leaves in its last digits.
inline double tidied(double number, int decimals = 6)
{
    const double scale = std::pow(10.0, decimals);
    return std::abs(number) < 1e9 ? std::round(number * scale) / scale + 0.0 : number;
}

/// For a file: no exponent, no trailing zeros, and a point in every locale.
inline QByteArray spelled(double number, int decimals = 6)
{
    std::array<char, 400> text{};
    return {text.data(),
            std::to_chars(text.begin(), text.end(), tidied(number, decimals), std::chars_format::fixed).ptr
                - text.data()};
}

} // namespace proofsheet

#pragma once

#include "model/dataset/Row.h"

#include <QVarLengthArray>

#include <span>
#include <string>
#include <utility>

namespace proofsheet {

/// Numbers that start without a value, so that their memory is first touched by whichever cores fill it.
template <class Number>
using Scratch = QVarLengthArray<Number, 1>;

/// Puts the rows in the order of `keys[row]`. It is stable, and runs on all cores.
void sortByKey(std::span<Row> rows, std::span<const quint64> keys);

/// A key for each row's text, from the first eight characters after those that all have in common.
/// Texts with different keys are in the order of those. Only an empty text has the key 0.
std::vector<quint64> textKeys(Row count, const auto& textOf)
{
    using Character = typename decltype(textOf(0))::value_type;
    std::basic_string<Character> common;
    if (count > 0)
        common = textOf(0);
    for (const Row row : rowsUpTo(count))
        common.erase(std::ranges::mismatch(common, textOf(row)).in1, common.end());
    std::vector<quint64> keys(count);
    for (const Row row : rowsUpTo(count)) {
        constexpr unsigned mostInAByte = 0xff;
        const auto text = textOf(row);
        quint64 key = 0;
        unsigned code = 0;
        for (size_t i = common.size(); i < common.size() + sizeof key; ++i) {
            // Past a character that a byte cannot tell from others, none may count.
            if (code < mostInAByte)
                code = i < text.size()
                           ? std::min<unsigned>(std::make_unsigned_t<Character>(text[i]), mostInAByte)
                           : 0;
            key = key << 8 | code;
        }
        keys[row] = std::max<quint64>(key, text.empty() ? 0 : 1);
    }
    return keys;
}

/// Calls `visit` with each run of two or more neighbouring rows whose keys are the same.
void forEachTie(std::span<Row> rows, const auto& keys, const auto& visit)
{
    const auto isTied = [&](Row one, Row other) { return keys[one] == keys[other]; };
    for (auto tie = rows.begin(); (tie = std::adjacent_find(tie, rows.end(), isTied)) != rows.end();) {
        const auto past = std::find_if_not(tie, rows.end(), [&](Row row) { return isTied(row, *tie); });
        visit(std::span(std::exchange(tie, past), past));
    }
}

} // namespace proofsheet

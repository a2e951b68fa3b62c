#pragma once

#include "model/dataset/Row.h"

#include <span>
#include <utility>

namespace proofsheet {

/// Puts the rows in the order of `keys[row]`. It is stable, and runs on all cores.
void sortByKey(std::span<Row> rows, std::span<const quint64> keys);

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

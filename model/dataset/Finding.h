#pragma once

#include "model/dataset/Row.h"

#include <QString>

#include <string_view>

namespace proofsheet {

/// Something wrong with a dataset, and its place.
struct Finding {
    /// The id of a check, which gives the finding its severity. Always a string literal.
    std::string_view check;
    QString message;
    Row sample = noRow;
    Row object = noRow;
    /// Empty when it is the file of the object or the sample.
    QString file;
    /// Higher is worse, among the findings of one check.
    double weight = 0;
    /// Further places with the same cause, such as the other images of a group of duplicates.
    std::vector<Row> moreSamples;
    std::vector<Row> moreObjects;
};

} // namespace proofsheet

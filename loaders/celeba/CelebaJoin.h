#pragma once

#include "loaders/celeba/CelebaList.h"
#include "model/dataset/Dataset.h"

#include <unordered_map>

namespace proofsheet::celeba {

/// Joins the lists by the stem of the image's name, whatever their order and length.
class Join {
public:
    /// The sample of each row. A name not seen before makes a new sample, and a name that the list
    /// repeats gives noRow.
    std::vector<Row> add(const List& list);

    /// For each sample, as its first list spells it.
    const std::vector<std::string_view>& names() const { return m_names; }
    /// For each sample, how many lists were added before its first.
    const std::vector<Row>& firstList() const { return m_firstList; }

private:
    std::vector<std::string_view> m_names;
    std::vector<Row> m_firstList;
    /// Filled only when a list leaves the common order, which official ones never do.
    std::unordered_map<std::string_view, Row> m_sampleOfStem;
    Row m_lists = 0;
};

} // namespace proofsheet::celeba

#include "loaders/celeba/CelebaJoin.h"

#include "loaders/common/Tokens.h"
#include "model/base/Parallel.h"

namespace proofsheet::celeba {

namespace {

/// As numbers do, with or without leading zeros.
bool comesBefore(std::string_view one, std::string_view other)
{
    return std::pair(one.size(), one) < std::pair(other.size(), other);
}

} // namespace

std::vector<Row> Join::add(const List& list)
{
    std::vector<Row> samples(list.rows.size(), noRow);
    std::atomic<bool> inStep = true;
    parallelRanges(samples.size(), 16384, [&](size_t begin, size_t end) {
        for (const Row row : rowsBetween(begin, end)) {
            if (row < m_names.size() && list.nameIn(row) == m_names[row])
                samples[row] = row;
            else
                inStep.store(false, std::memory_order_relaxed);
        }
    });

    m_names.reserve(samples.size());
    m_firstList.reserve(samples.size());
    std::vector<bool> taken(inStep ? 0 : m_names.size() + samples.size());
    std::string_view lastStem = m_names.empty() ? std::string_view() : stemOf(m_names.back());
    for (const Row row : rowsUpTo(taken.empty() ? 0 : samples.size())) {
        const std::string_view name = list.nameIn(row);
        const std::string_view stem = stemOf(name);
        Row sample = samples[row];
        // While the stems keep rising, each is new without looking it up.
        const bool rises =
            sample == noRow && m_sampleOfStem.empty() && (m_names.empty() || comesBefore(lastStem, stem));
        if (sample == noRow && !rises) {
            for (const Row known : rowsBetween(m_sampleOfStem.size(), m_names.size()))
                m_sampleOfStem.emplace(stemOf(m_names[known]), known);
            if (const auto found = m_sampleOfStem.find(stem); found != m_sampleOfStem.end())
                sample = found->second;
        }
        if (sample == noRow) {
            sample = Row(m_names.size());
            lastStem = stem;
            m_names.push_back(name);
            m_firstList.push_back(m_lists);
        }
        samples[row] = taken[sample] ? noRow : sample;
        taken[sample] = true;
    }
    ++m_lists;
    return samples;
}

} // namespace proofsheet::celeba

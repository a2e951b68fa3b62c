#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace proofsheet {

/// Groups of numbers that grow by joining. A group goes by its smallest member.
class DisjointSets {
public:
    explicit DisjointSets(size_t count) : m_parent(count) { std::iota(m_parent.begin(), m_parent.end(), 0); }

    std::uint32_t find(std::uint32_t member)
    {
        while (m_parent[member] != member)
            member = m_parent[member] = m_parent[m_parent[member]];
        return member;
    }

    void join(std::uint32_t a, std::uint32_t b)
    {
        a = find(a);
        b = find(b);
        m_parent[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<std::uint32_t> m_parent;
};

} // namespace proofsheet

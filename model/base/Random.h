#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace proofsheet {

/// SplitMix64. The standard distributions differ between libraries, and a seed has to mean the
/// same on every machine.
class Random {
public:
    explicit Random(std::uint64_t seed) : m_state(seed) {}

    std::uint64_t next()
    {
        std::uint64_t bits = m_state += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    /// From `low` up to but excluding `high`.
    double uniform(double low = 0, double high = 1)
    {
        return low + (high - low) * double(next() >> 11) * 0x1p-53;
    }
    /// Both ends included.
    int between(int low, int high) { return low + int(next() % std::uint64_t(high - low + 1)); }
    bool chance(double probability) { return uniform() < probability; }

    template <class T>
    void shuffle(std::vector<T>& items)
    {
        for (std::size_t left = items.size(); left > 1; --left)
            std::swap(items[left - 1], items[next() % left]);
    }

private:
    std::uint64_t m_state;
};

} // namespace proofsheet

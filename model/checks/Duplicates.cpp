#include "model/checks/PixelMeasures.h"

#include "model/base/DisjointSets.h"
#include "model/base/Parallel.h"

#include <bit>

namespace proofsheet {
namespace {

constexpr int hashParts = 3;
/// Frames of one video can share a hash by the thousand; each is compared with this many at most.
constexpr Row mostComparisons = 256;

/// A hash alone takes two photos of one chessboard, or two handwritten ones, for the same picture.
bool looksTheSame(const PixelMeasure& a, const PixelMeasure& b)
{
    constexpr int largestDifference = 12;
    constexpr int largestMeanDifference = 3;
    int largest = 0;
    int total = 0;
    for (size_t i = 0; i < a.miniature.size(); ++i) {
        const int difference = std::abs(a.miniature[i] - b.miniature[i]);
        largest = std::max(largest, difference);
        total += difference;
    }
    const double tolerance = std::clamp(std::min(a.contrast, b.contrast) / 25.0, 0.25, 1.0);
    return largest <= largestDifference * tolerance
           && total <= largestMeanDifference * tolerance * int(a.miniature.size());
}

/// Hashes that differ in at most d bits have a third in which they differ in at most d / 3. So each
/// third is indexed, and a hash is compared only with the piles that are that close to its own.
class PartIndex {
public:
    PartIndex(const std::vector<PixelMeasure>& measures, const std::vector<Row>& samples, int part)
        : m_shift(part * 21),
          m_bits(std::clamp(int(std::bit_width(samples.size())) + 1, 8, 21)),
          m_entries(samples.size())
    {
        const auto hashOf = [&](Row item) { return measures[samples[item]].perceptualHash; };
        m_piles = Grouping::dealOut(
            samples.size(), size_t(1) << m_bits, [&](Row item) { return pileOf(hashOf(item)); },
            [&](Row item, Row place) {
                m_entries[place] = {hashOf(item), samples[item]};
            });
    }

    /// Calls `visit(a, b)`, from several threads.
    void forEachNearPair(int distance, const auto& visit) const
    {
        std::vector<Row> flips;
        for (const Row bits : rowsUpTo(size_t(1) << m_bits)) {
            if (std::popcount(bits) <= distance / hashParts)
                flips.push_back(bits);
        }
        parallelRanges(m_entries.size(), 4096, [&](size_t begin, size_t end) {
            for (const Row flip : flips) {
                for (const Row place : rowsBetween(begin, end)) {
                    const auto [hash, sample] = m_entries[place];
                    const RowRange pile = m_piles[pileOf(hash) ^ flip];
                    const Row first = std::max(pile.first, place + 1);
                    for (Row other = first; other < std::min(pile.past, first + mostComparisons); ++other) {
                        if (std::popcount(hash ^ m_entries[other].first) <= distance)
                            visit(sample, m_entries[other].second);
                    }
                }
            }
        });
    }

private:
    Row pileOf(quint64 hash) const { return Row(hash >> m_shift) & ((Row(1) << m_bits) - 1); }

    int m_shift;
    int m_bits;
    Grouping m_piles;
    std::vector<std::pair<quint64, Row>> m_entries;
};

} // namespace

void groupDuplicates(PixelMeasures& result, int nearDistance)
{
    const std::vector<PixelMeasure>& measures = result.measures;
    DisjointSets sets(measures.size());
    std::vector<Row> distinct;
    QHash<quint64, Row> firstWithContent;
    for (const Row sample : rowsUpTo(measures.size())) {
        if (!measures[sample].hasPixels())
            continue;
        const Row first = firstWithContent.value(measures[sample].contentHash, sample);
        firstWithContent.insert(measures[sample].contentHash, first);
        sets.join(first, sample);
        if (first == sample && measures[sample].state == PixelMeasure::Sound
            && !measures[sample].isFeatureless())
            distinct.push_back(sample);
    }
    std::mutex mutex;
    for (int part = 0; part < hashParts; ++part) {
        PartIndex(measures, distinct, part).forEachNearPair(nearDistance, [&](Row a, Row b) {
            if (looksTheSame(measures[a], measures[b])) {
                const std::scoped_lock lock(mutex);
                sets.join(a, b);
            }
        });
    }

    result.groups.clear();
    result.groupOf.assign(measures.size(), noRow);
    for (const Row sample : rowsUpTo(measures.size())) {
        const Row first = sets.find(sample);
        if (first == sample)
            continue;
        if (result.groupOf[first] == noRow) {
            result.groupOf[first] = Row(result.groups.size());
            result.groups.push_back({first});
        }
        result.groupOf[sample] = result.groupOf[first];
        result.groups[result.groupOf[first]].push_back(sample);
    }
}

} // namespace proofsheet

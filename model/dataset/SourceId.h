#pragma once

#include "model/dataset/Dictionary.h"

#include <array>
#include <mutex>
#include <optional>

namespace proofsheet {

/// The id that a file gives a record: opaque, and unique at best within that file. A whole number
/// stands for itself; the lowest values stand for texts in an IdTexts.
using SourceId = qint64;
constexpr SourceId noId = std::numeric_limits<SourceId>::min();
constexpr SourceId lowestNumericId = noId + (qint64(1) << 32);

constexpr bool isNumeric(SourceId id)
{
    return id >= lowestNumericId;
}

/// The ids that are not numbers. Readers add to it from several threads; later it is only read.
class IdTexts {
public:
    /// "3" gives the same id as 3, since files refer to one by the other.
    SourceId idFor(std::string_view text);
    std::optional<SourceId> find(std::string_view text) const;
    /// Empty for noId.
    QString text(SourceId id) const;

private:
    /// The texts are dealt out by their hash, so that threads seldom wait for each other.
    struct Shard {
        std::mutex mutex;
        Dictionary texts;
    };

    static constexpr size_t shardCount = 64;
    /// The dictionaries go by the lower half of the hash.
    static size_t shardOf(const Dictionary::Key& key) { return (quint64(key.hash) >> 32) % shardCount; }
    static SourceId idOf(size_t shard, Row code) { return noId + 1 + SourceId(code * shardCount + shard); }

    std::array<Shard, shardCount> m_shards;
};

} // namespace proofsheet

#pragma once

#include "model/dataset/TextColumn.h"

#include <QHash>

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
        TextColumn texts;
        /// From a text's hash, or the next free number after it.
        QHash<size_t, Row> places;

        /// Leaves `key` at the free number when the text is not there.
        Row find(std::string_view text, size_t& key) const;
    };

    std::array<Shard, 64> m_shards;
};

} // namespace proofsheet

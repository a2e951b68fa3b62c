#include "model/dataset/SourceId.h"

#include <charconv>

namespace proofsheet {
namespace {

std::optional<SourceId> numericId(std::string_view text)
{
    SourceId number = 0;
    if (std::from_chars(text.begin(), text.end(), number).ptr != text.end())
        return std::nullopt;
    // Only the plain spelling, so that "007" and "7" stay two ids.
    return isNumeric(number) && std::to_string(number) == text ? std::optional(number) : std::nullopt;
}

} // namespace

Row IdTexts::Shard::find(std::string_view text, size_t& key) const
{
    Row place = noRow;
    while ((place = places.value(key, noRow)) != noRow && texts[place] != text)
        ++key;
    return place;
}

SourceId IdTexts::idFor(std::string_view text)
{
    if (const auto number = numericId(text))
        return *number;
    size_t key = std::hash<std::string_view>()(text);
    const size_t number = key % m_shards.size();
    Shard& shard = m_shards[number];
    const std::scoped_lock lock(shard.mutex);
    Row place = shard.find(text, key);
    if (place == noRow) {
        place = shard.places[key] = shard.texts.size();
        shard.texts.append(text);
    }
    return noId + 1 + SourceId(place * m_shards.size() + number);
}

std::optional<SourceId> IdTexts::find(std::string_view text) const
{
    if (const auto number = numericId(text))
        return number;
    size_t key = std::hash<std::string_view>()(text);
    const size_t number = key % m_shards.size();
    const Row place = m_shards[number].find(text, key);
    return place == noRow ? std::nullopt
                          : std::optional(noId + 1 + SourceId(place * m_shards.size() + number));
}

QString IdTexts::text(SourceId id) const
{
    if (id == noId)
        return {};
    if (isNumeric(id))
        return QString::number(id);
    const auto code = size_t(id - noId - 1);
    return m_shards[code % m_shards.size()].texts.text(Row(code / m_shards.size()));
}

} // namespace proofsheet

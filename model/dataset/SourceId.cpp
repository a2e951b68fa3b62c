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

SourceId IdTexts::idFor(std::string_view text)
{
    if (const auto number = numericId(text))
        return *number;
    const Dictionary::Key key(text);
    Shard& shard = m_shards[shardOf(key)];
    const std::scoped_lock lock(shard.mutex);
    return idOf(shardOf(key), shard.texts.codeOf(key));
}

std::optional<SourceId> IdTexts::find(std::string_view text) const
{
    if (const auto number = numericId(text))
        return number;
    const Dictionary::Key key(text);
    const std::optional<Row> code = m_shards[shardOf(key)].texts.find(key);
    return code ? std::optional(idOf(shardOf(key), *code)) : std::nullopt;
}

QString IdTexts::text(SourceId id) const
{
    if (id == noId)
        return {};
    if (isNumeric(id))
        return QString::number(id);
    const auto code = size_t(id - noId - 1);
    return toText(m_shards[code % shardCount].texts[Row(code / shardCount)]);
}

} // namespace proofsheet

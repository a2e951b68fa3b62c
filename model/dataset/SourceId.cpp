#include "model/dataset/SourceId.h"

#include <charconv>

namespace proofsheet {
namespace {

std::optional<SourceId> numericId(std::string_view text)
{
    SourceId number = 0;
    std::from_chars(text.begin(), text.end(), number);
    // Only the plain spelling, so that "007" and "7" stay two ids.
    return isNumeric(number) && std::to_string(number) == text ? std::optional(number) : std::nullopt;
}

} // namespace

SourceId IdTexts::idFor(std::string_view text)
{
    if (const auto number = numericId(text))
        return *number;
    const QByteArray key(text.data(), qsizetype(text.size()));
    const std::scoped_lock lock(m_mutex);
    SourceId& id = m_ids[key];
    if (id == 0) {
        id = noId + 1 + m_texts.size();
        m_texts.append(text);
    }
    return id;
}

std::optional<SourceId> IdTexts::find(std::string_view text) const
{
    if (const auto number = numericId(text))
        return number;
    const auto found = m_ids.find(QByteArray(text.data(), qsizetype(text.size())));
    return found == m_ids.end() ? std::nullopt : std::optional(*found);
}

QString IdTexts::text(SourceId id) const
{
    if (id == noId)
        return {};
    return isNumeric(id) ? QString::number(id) : m_texts.text(Row(id - noId - 1));
}

} // namespace proofsheet

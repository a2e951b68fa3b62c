#include "model/dataset/Dictionary.h"

#include <bit>
#include <utility>

namespace proofsheet {

Row Dictionary::codeOf(const Key& key)
{
    Slot& slot = m_slots[placeOf(key)];
    if (slot.code != noRow)
        return slot.code;
    slot = {quint32(key.hash), size()};
    m_texts.append(key.text);
    reserve(size());
    return size() - 1;
}

std::optional<Row> Dictionary::find(const Key& key) const
{
    const Row code = m_slots[placeOf(key)].code;
    return code == noRow ? std::nullopt : std::optional(code);
}

QStringList Dictionary::texts() const
{
    QStringList all;
    all.reserve(size());
    for (const Row code : rowsUpTo(size()))
        all.append(m_texts.text(code));
    return all;
}

size_t Dictionary::placeOf(const Key& key) const
{
    for (size_t step = quint32(key.hash);; ++step) {
        const size_t place = step & (m_slots.size() - 1);
        const Slot& slot = m_slots[place];
        if (slot.code == noRow || (slot.hash == quint32(key.hash) && m_texts[slot.code] == key.text))
            return place;
    }
}

void Dictionary::reserve(size_t count)
{
    if (count <= m_slots.size() / 2)
        return;
    const size_t mask = std::bit_ceil(2 * count) - 1;
    for (const Slot& slot : std::exchange(m_slots, std::vector<Slot>(mask + 1))) {
        if (slot.code == noRow)
            continue;
        size_t place = slot.hash & mask;
        while (m_slots[place].code != noRow)
            place = (place + 1) & mask;
        m_slots[place] = slot;
    }
}

} // namespace proofsheet

#pragma once

#include "model/dataset/TextColumn.h"

#include <optional>

namespace proofsheet {

/// Numbers distinct texts in the order in which they first come. Unlike a map of strings it allocates
/// nothing for each, and finds one with a single trip to memory for the slot.
class Dictionary {
public:
    /// For callers that need the hash as well.
    struct Key {
        Key(std::string_view bytes) : text(bytes), hash(std::hash<std::string_view>()(bytes)) {}

        std::string_view text;
        size_t hash;
    };

    /// Adds the text if it is new.
    Row codeOf(const Key& key);
    std::optional<Row> find(const Key& key) const;
    void reserve(size_t count);

    Row size() const { return m_texts.size(); }
    std::string_view operator[](Row code) const { return m_texts[code]; }
    QStringList texts() const;

private:
    struct Slot {
        quint32 hash = 0;
        Row code = noRow;
    };

    /// The slot that holds the text, or else the free one where it belongs.
    size_t placeOf(const Key& key) const;

    TextColumn m_texts;
    /// A power of two, and at most half of them are used.
    std::vector<Slot> m_slots = std::vector<Slot>(16);
};

} // namespace proofsheet

#pragma once

#include "model/base/Phrase.h"
#include "model/dataset/Row.h"

#include <string>

namespace proofsheet {

/// Many short texts in one block of UTF-8.
class TextColumn {
public:
    void append(std::string_view utf8)
    {
        m_bytes += utf8;
        m_starts.push_back(m_bytes.size());
    }

    void reserve(size_t rows) { m_starts.reserve(rows + 1); }

    Row size() const { return Row(m_starts.size() - 1); }
    std::string_view operator[](Row row) const
    {
        return {m_bytes.data() + m_starts[row], m_starts[row + 1] - m_starts[row]};
    }
    QString text(Row row) const { return toText((*this)[row]); }

private:
    std::string m_bytes;
    std::vector<size_t> m_starts{0};
};

} // namespace proofsheet

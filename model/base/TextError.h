#pragma once

#include "model/base/Result.h"

namespace proofsheet {

/// A stretch of text that the user typed.
struct TextRange {
    qsizetype position = 0;
    qsizetype length = 0;

    qsizetype end() const { return position + length; }
};

inline tl::unexpected<Error> failAt(TextRange range, QString message)
{
    return fail(Error{.message = std::move(message), .position = range.position, .length = range.length});
}

/// " Did you mean "x"?" when one of the candidates is close, else nothing.
inline QString suggestion(const QString& word, const QStringList& candidates)
{
    const QString near = nearest(word, candidates);
    return near.isEmpty() ? QString() : phrase(" Did you mean \"%1\"?", near);
}

} // namespace proofsheet

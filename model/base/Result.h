#pragma once

#include "model/base/Phrase.h"

#include <tl/expected.hpp>

namespace proofsheet {

struct Error {
    enum class Code { Failed, Cancelled, Missing, TooLarge, SourceChanged };

    QString message;
    QString file;
    Code code = Code::Failed;
    /// For text that the user typed: the characters at fault.
    qsizetype position = -1;
    qsizetype length = 0;

    QString text() const { return file.isEmpty() ? message : phrase("%1: %2", file, message); }
};

template <class T = void>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(Error error)
{
    return tl::unexpected<Error>(std::move(error));
}

inline tl::unexpected<Error> fail(QString message, QString file = {}, Error::Code code = Error::Code::Failed)
{
    return fail(Error{std::move(message), std::move(file), code});
}

inline tl::unexpected<Error> cancellation()
{
    return fail(u"Cancelled"_s, {}, Error::Code::Cancelled);
}

} // namespace proofsheet

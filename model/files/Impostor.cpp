#include "model/files/Impostor.h"

#include "model/base/Phrase.h"

namespace proofsheet {

QString describeImpostor(QByteArrayView content)
{
    if (content.isEmpty())
        return u"the file is empty"_s;
    const QByteArrayView head = content.first(std::min<qsizetype>(content.size(), 64)).trimmed();
    const auto startsWith = [&](QLatin1StringView text) {
        return QLatin1StringView(head).startsWith(text, Qt::CaseInsensitive);
    };
    if (startsWith("version https://git-lfs"_L1))
        return u"this is a Git LFS pointer, not the file itself; fetch it with \"git lfs pull\""_s;
    if (startsWith("<!doctype html"_L1) || startsWith("<html"_L1))
        return u"this is a web page, probably the error page of a failed download; download the file again"_s;
    return {};
}

} // namespace proofsheet

#pragma once

#include "model/files/Source.h"

#include <functional>
#include <string_view>

namespace proofsheet {

struct TextFile {
    QString path;
    FileStamp stamp;
    /// Without a byte-order mark.
    QByteArray utf8;

    std::string_view view() const { return {utf8.constData(), size_t(utf8.size())}; }
    /// From 1, for a place within view().
    qint64 lineOf(const char* place) const;
};

/// Reads UTF-8, or the encoding that a byte-order mark or an XML declaration names.
Result<TextFile> readText(const Source& source, const QString& path);

/// For thousands of small files: calls `visit` with each in turn. They are named from `folder`.
void readTexts(const SourcePtr& source, const QString& folder, std::span<const QString> names,
               const std::function<void(const Result<TextFile>&)>& visit);

/// The first few thousand characters, for telling formats apart. Empty when the file cannot be read.
QByteArray peekText(const Source& source, const QString& path, qint64 bytes = 4096);

/// For reading by offset. UTF-8 stays on disk, and may start with a byte-order mark.
Result<FilePtr> openAsUtf8(const Source& source, const QString& path);

inline QString notUtf8Message()
{
    return u"the text is not UTF-8 and names no other encoding; save it as UTF-8"_s;
}

} // namespace proofsheet

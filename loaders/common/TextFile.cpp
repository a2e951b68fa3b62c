#include "loaders/common/TextFile.h"

#include "model/files/DiskSource.h"
#include "model/files/Impostor.h"
#include "model/files/Path.h"

#include <QStringDecoder>

#include <simdjson.h>

namespace proofsheet {
namespace {

/// Empty for UTF-8.
QByteArray namedEncoding(const QByteArray& bytes)
{
    if (const auto marked = QStringConverter::encodingForData(bytes))
        return *marked == QStringConverter::Utf8 ? QByteArray()
                                                 : QByteArray(QStringConverter::nameForEncoding(*marked));
    if (!bytes.startsWith("<?xml"))
        return {};
    const QByteArray declaration = bytes.left(bytes.indexOf('>')).replace('\'', '"');
    const qsizetype key = declaration.indexOf("encoding");
    const QByteArray name = key < 0 ? QByteArray() : declaration.mid(key).split('"').value(1).toLower();
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    return name.startsWith("utf") ? QByteArray() : name;
}

Result<QByteArray> toUtf8(QByteArray bytes)
{
    const QByteArray encoding = namedEncoding(bytes);
    if (encoding.isEmpty())
        return bytes.startsWith("\xef\xbb\xbf") ? bytes.mid(3) : std::move(bytes);
    QStringDecoder decoder(encoding.constData());
    if (!decoder.isValid())
        return fail(phrase("the encoding \"%1\" is not known", encoding.constData()));
    return QString(decoder(bytes)).toUtf8();
}

} // namespace

qint64 TextFile::lineOf(const char* place) const
{
    return 1 + std::count(utf8.constData(), place, '\n');
}

Result<TextFile> readText(const Source& source, const QString& path)
{
    Result<FileContent> content = source.content(path);
    Result<QByteArray> text =
        content.and_then([](FileContent& read) { return toUtf8(std::move(read.bytes)); });
    if (!text)
        return fail(text.error().message, path, text.error().code);
    if (const QString impostor = text->isEmpty() ? QString() : describeImpostor(*text); !impostor.isEmpty())
        return fail(impostor, path);
    if (!simdjson::validate_utf8(text->constData(), text->size()))
        return fail(notUtf8Message(), path);
    return TextFile{path, content->stamp, std::move(*text)};
}

void readTexts(const SourcePtr& source, const QString& folder, std::span<const QString> names,
               const std::function<void(const Result<TextFile>&)>& visit)
{
    // The system's code and the parser's both run faster when they seldom take turns in the processor's
    // caches.
    constexpr qsizetype mostBytesAhead = 32 << 10;
    const SourcePtr near = nearFolder(source, folder);
    std::vector<QString> paths(names.size());
    std::ranges::transform(names, paths.begin(),
                           [&](const QString& name) { return path::join(folder, name); });
    std::vector<Result<TextFile>> texts;
    for (auto file = paths.begin(); file != paths.end(); texts.clear()) {
        for (qsizetype bytes = 0; file != paths.end() && bytes < mostBytesAhead; ++file)
            bytes += texts.emplace_back(readText(*near, *file)) ? texts.back()->utf8.size() : 0;
        std::ranges::for_each(texts, std::cref(visit));
    }
}

QByteArray peekText(const Source& source, const QString& path, qint64 bytes)
{
    return source.open(path)
        .and_then([&](const FilePtr& file) { return file->bytes(0, bytes); })
        .and_then(toUtf8)
        .value_or(QByteArray());
}

Result<FilePtr> openAsUtf8(const Source& source, const QString& path)
{
    Result<FilePtr> file = source.open(path);
    if (!file || namedEncoding((*file)->bytes(0, 4).value_or(QByteArray())).isEmpty())
        return file;
    return readText(source, path).map([&](const TextFile& text) { return fileInMemory(**file, text.utf8); });
}

} // namespace proofsheet

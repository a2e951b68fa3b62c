#include "tests/support/harness/CocoPieces.h"

#include "loaders/coco/CocoFile.h"

namespace proofsheet::test {
namespace {

class NoFile final : public File {
public:
    NoFile() : File(u"text.json"_s, {}, 0) {}
    Result<> read(qint64, std::span<char>) const override { return {}; }
};

} // namespace

QString parsedInPieces(const QByteArray& json, qint64 pieceSize)
{
    IdTexts ids;
    Progress progress;
    const Result<coco::ParsedFile> parsed =
        coco::parseFile(fileInMemory(NoFile(), json), ids, progress, pieceSize);
    if (!parsed)
        return u"error: "_s + parsed.error().message;
    QString text;
    for (const auto& batch : parsed->images) {
        for (const coco::Image& image : batch->records)
            text += phrase("image %1+%2 %3 %4\n", image.span.offset, image.span.length, ids.text(image.id),
                           image.name == noRow ? "" : batch->texts[image.name]);
    }
    for (const auto& batch : parsed->annotations) {
        for (const coco::Annotation& record : batch->records)
            text += phrase("annotation %1+%2 %3 %4 %5\n", record.span.offset, record.span.length,
                           ids.text(record.object.id), ids.text(record.imageId), record.object.box.width);
    }
    return text;
}

} // namespace proofsheet::test

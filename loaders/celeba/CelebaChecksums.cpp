#include "loaders/celeba/CelebaChecksums.h"

#include "model/files/Path.h"

#include <QCryptographicHash>

namespace proofsheet::celeba {
namespace {

Result<QByteArray> sha256Of(const File& file, Progress& progress)
{
    constexpr qint64 step = 4 << 20;
    QCryptographicHash hash(QCryptographicHash::Sha256);
    progress.begin(u"Verifying "_s + path::fileName(file.path()).toString(), file.size());
    for (qint64 offset = 0; offset < file.size(); offset += step) {
        Result<QByteArray> bytes = progress.cancelled() ? cancellation() : file.bytes(offset, step);
        if (!bytes)
            return bytes;
        hash.addData(*bytes);
        progress.advance(step);
    }
    return hash.result().toHex();
}

} // namespace

Result<Verification> verify(const Dataset& dataset, Progress& progress)
{
    static const QHash<QString, QByteArray> published{
        {u"list_eval_partition.txt"_s, "fc955bcb3ef8fbdf7d5640d9a8693a8431b5f2ee291a5c1449a1549e7e073fe7"},
        {u"img_align_celeba.zip"_s, "46fb89443c578308acf364d7d379fe1b9efb793042c0af734b6112e4fd3a8c74"},
        {u"identity_CelebA.txt"_s, "c6143857c3e2630ac2da9f782e9c1232e5e59be993a9d44e8a7916c78a6158c0"},
        {u"list_attr_celeba.txt"_s, "f0e5da289d5ccf75ffe8811132694922b60f2af59256ed362afa03fefba324d0"},
        {u"list_bbox_celeba.txt"_s, "7487a82e57c4bb956c5445ae2df4a91ffa717e903c5fa22874ede0820c8ec41b"},
        {u"list_landmarks_align_celeba.txt"_s,
         "6c02a87569907f6db2ba99019085697596730e8129f67a3d61659f198c48d43b"},
    };
    QStringList files{dataset.root + "/img_align_celeba.zip"_L1,
                      dataset.root + "/Img/img_align_celeba.zip"_L1};
    for (const SourceFile& file : dataset.files)
        files.append(file.path);
    Verification verification;
    for (const QString& file : std::as_const(files)) {
        const QByteArray expected = published.value(path::fileName(file).toString());
        if (expected.isEmpty() || !dataset.source->stat(file))
            continue;
        const Result<QByteArray> actual = dataset.source->open(file).and_then(
            [&](const FilePtr& opened) { return sha256Of(*opened, progress); });
        if (!actual)
            return fail(actual.error());
        if (*actual == expected)
            verification.soundFiles.append(path::relative(file, dataset.root));
        else
            verification.findings.push_back({"checksum-mismatch",
                                             phrase("its SHA-256 is %1, but the published one is %2",
                                                    actual->constData(), expected.constData()),
                                             noRow, noRow, file});
    }
    return verification;
}

} // namespace proofsheet::celeba

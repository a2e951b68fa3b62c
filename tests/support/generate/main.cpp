#include "tests/support/generator/Bulk.h"
#include "tests/support/generator/Files.h"
#include "tests/support/generator/Samples.h"

#include <QCoreApplication>
#include <QMap>

using namespace proofsheet;
using namespace proofsheet::generator;

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const QString path = arguments.value(2);
    const double scale = arguments.value(3, u"1"_s).toDouble();
    const auto times = [scale](qint64 count) {
        return std::max<qint64>(1, std::llround(double(count) * scale));
    };
    const auto coco = [&](const BulkCoco& shape) { return [path, shape] { writeBulkCoco(path, shape); }; };
    const qint64 images = times(118'287);
    const qint64 objects = times(860'001);

    const QMap<QString, std::function<void()>> kinds{
        {u"samples"_s, [&] { writeBundledSamples(path); }},
        {u"coco"_s, coco({.images = images, .objects = objects})},
        {u"coco-indented"_s, coco({.images = images, .objects = objects, .isIndented = true})},
        {u"coco-reordered"_s,
         coco({.images = images, .objects = objects, .hasAnnotationsFirst = true, .hasTextIds = true})},
        {u"coco-masks"_s, coco({.images = images, .objects = objects, .isMaskHeavy = true})},
        {u"coco-val"_s, coco({.images = times(5000), .objects = times(36'781), .detections = times(36'781)})},
        {u"coco-detections"_s,
         coco({.images = times(5000), .objects = times(36'781), .detections = times(500'000)})},
        {u"coco-crowded"_s, coco({.images = times(100), .objects = times(200'000)})},
        {u"coco-photos"_s,
         coco({.images = times(2000), .objects = times(14'500), .photos = int(times(2000))})},
        {u"coco-12mp"_s,
         coco({.images = times(120), .objects = times(870), .imageSize = {4000, 3000}, .photos = 4})},
        {u"coco-24mp"_s,
         coco({.images = times(120), .objects = times(870), .imageSize = {6000, 4000}, .photos = 4})},
        {u"celeba"_s, [&] { writeBulkCeleba(path, times(202'599)); }},
        {u"voc"_s, [&] { writeBulkVoc(path, times(17'125)); }},
        {u"yolo"_s, [&] { writeBulkYolo(path, times(118'000)); }},
        {u"widerface"_s, [&] { writeBulkWiderFace(path, times(12'880)); }},
        {u"imagefolder"_s, [&] { writeBulkImageFolder(path, times(200'000)); }},
        {u"table"_s, [&] { writeBulkTable(path + u"/table.csv"_s, times(1'000'000)); }},
    };
    if (!kinds.contains(arguments.value(1)) || path.isEmpty() || scale <= 0) {
        std::fprintf(stderr, "Usage: proofsheet-generate KIND FOLDER [SCALE]\nKinds: %s\n",
                     qPrintable(kinds.keys().join(u' ')));
        return 2;
    }
    kinds[arguments[1]]();
}

#include "model/files/Path.h"
#include "tests/support/harness/Datasets.h"

namespace proofsheet::test {
namespace {

/// What is wrong with writing the selection as `format` and reading it back, if anything.
QString roundTripFault(const Loaded& source, const QString& query, const QString& format,
                       const QString& target)
{
    QDir(target).removeRecursively();
    const Result<ExportReport> planned =
        source.exportTo(target, {.format = format}, query, ExportMode::DryRun);
    const Result<ExportReport> report = source.exportTo(target, {.format = format}, query);
    if (!report || !planned)
        return errorOf(report) + errorOf(planned);
    if (planned->lines() != report->lines() && !planned->isSizeEstimated)
        return phrase("the dry run said\n%1\nand the real one\n%2", planned->lines().join(u'\n'),
                      report->lines().join(u'\n'));
    const Loaded copy(target);
    if (copy->format != format || copy.readings.size() != 1)
        return u"it opens as "_s + copy.readings.join(u", ");
    const bool isCrops = format == "imagefolder"_L1 && report->objects > 0;
    if (copy->samples.size() != (isCrops ? report->objects : report->samples)
        || (!isCrops && copy->objects.size() != report->objects))
        return phrase("%1 samples and %2 objects came back, against: %3", copy->samples.size(),
                      copy->objects.size(), report->lines().join(u'\n'));

    std::multimap<QString, Box> originals;
    const auto keyOf = [&](const Dataset& dataset, Row object) {
        return format == "widerface"_L1 ? QString()
                                        : dataset.categories[dataset.objects.category[object]].name;
    };
    const Selection selection = source.select(query);
    for (const Row object : selection.objects)
        originals.emplace(keyOf(*source, object), source->objects.box[object]);
    if (report->objects < std::ssize(selection.objects) && report->losses.empty())
        return u"objects were lost without a word"_s;
    const double tolerance = format == source->format                         ? 0
                             : format == "widerface"_L1 || format == "voc"_L1 ? 1.01
                                                                              : 0.02;
    for (const Row object : rowsUpTo(copy->objects.size())) {
        const Box& box = copy->objects.box[object];
        const auto [first, last] = originals.equal_range(keyOf(*copy, object));
        const auto isSame = [&](const auto& entry) {
            const Box& old = entry.second;
            return std::max({std::abs(box.x - old.x), std::abs(box.y - old.y),
                             std::abs(box.right() - old.right()), std::abs(box.bottom() - old.bottom())})
                   <= tolerance;
        };
        if (copy->objects.boxOf(object) && !std::any_of(first, last, isSame) && report->changes.empty())
            return phrase("%1 at %2, %3 in %4 is not in the source", keyOf(*copy, object), box.x, box.y,
                          copy->samples.name[copy->objects.sample[object]]);
    }
    return {};
}

QByteArray randomCoco(Random& random, int images)
{
    QStringList records;
    for (int object = random.between(1, 12); object > 0; --object) {
        const std::array corner{random.between(0, 5000) / 100.0, random.between(0, 4000) / 100.0,
                                random.between(300, 4000) / 100.0};
        const QString shape = phrase(R"(,"segmentation":[[%1,%2,%3,%2,%3,%4]])", corner[0], corner[1],
                                     corner[0] + corner[2], corner[1] + corner[2]);
        const std::array draws{random.between(1, images), random.between(1, 3),
                               int(object > 1 && random.chance(0.2)), int(random.chance(0.5))};
        records.append(phrase(
            R"({"id":%1,"image_id":%2,"category_id":%3,"iscrowd":%4,"bbox":[%5,%6,%7,%7]%8})", object,
            draws[0], draws[1], draws[2], corner[0], corner[1], corner[2], draws[3] ? shape : QString()));
    }
    return phrase(
               R"({"categories":[{"id":1,"name":"a: b"},{"id":2,"name":"<猫&>"},{"id":3,"name":"no"}],"annotations":[%1],"images":[
        {"id":1,"file_name":"x/a.jpg","width":100,"height":80},{"id":2,"file_name":"y/a.jpg","width":100,"height":80},
        {"id":3,"file_name":"b c.png","width":100,"height":80}]})",
               records.join(u','))
        .toUtf8();
}

} // namespace

class ConversionTest : public Suite {
    Q_OBJECT

private slots:
    void everyPairOnRandomDatasets()
    {
        for (const char* name : {"set/x/a.jpg", "set/y/a.jpg", "set/b c.png"})
            putImage(name);
        QVERIFY(holdsForAllSeeds([this](Random& random) {
            const Loaded source(put("set/labels.json", randomCoco(random, 3)));
            const QStringList firstFormats = exportFormats(*source);
            const QString& first = firstFormats[random.between(0, int(firstFormats.size()) - 1)];
            if (const QString fault = roundTripFault(source, {}, first, at("first")); !fault.isEmpty())
                return phrase("coco to %1: %2", first, fault);
            const Loaded middle(at("first"));
            const QStringList secondFormats = exportFormats(*middle);
            const QString& second = secondFormats[random.between(0, int(secondFormats.size()) - 1)];
            const QString fault = roundTripFault(middle, {}, second, at("second"));
            return fault.isEmpty() ? fault : phrase("%1 to %2: %3", first, second, fault);
        }));
    }

    void everyFormatFromTheCorpus_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"coco/tiny-coco", "coco/roboflow-chess", "coco/panopticapi-sample/panoptic_examples.json",
              "coco/mmpose-keypoints/test_coco.json", "voc/bccd", "voc/icevision-voc2012",
              "celeba/aligned-32", "widerface/sihan-subset", "yolo/barrel-pose", "yolo/darknet-cvat",
              "labelme/tony607", "labelme/review-embedded", "paddle/fall-detection",
              "imagefolder/fate-flicker", "paddle/roidb/val-python3-protocol4.roidb"})
            QTest::newRow(name) << name;
    }

    void everyFormatFromTheCorpus()
    {
        SKIP_WITHOUT_CORPUS();
        QFETCH(QString, name);
        const Loaded source(
            corpusPath(name),
            {.imageRoot = name.endsWith(u"roidb") ? corpusPath(u"coco/tiny-coco/val2017"_s) : QString()});
        QStringList some;
        for (const Row sample : source.select(u"has_image"_s).samples)
            some.append(u'"' + source->samples.name.text(sample) + u'"');
        for (const QString& format : exportFormats(*source))
            QCOMPARE(format
                         + roundTripFault(source, phrase("name in (%1)", some.mid(0, 8).join(u',')), format,
                                          at("out")),
                     format);
    }

    void theSameFormatKeepsEverything_data()
    {
        QTest::addColumn<QString>("folder");
        for (const char* name : {"coco", "voc", "celeba"})
            QTest::newRow(name) << samplePath(name);
        for (const char* name :
             {"coco/tiny-coco", "coco/roboflow-chess", "voc/bccd", "voc/icevision-voc2012",
              "yolo/barrel-pose", "labelme/tony607", "csv/fate-breast/breast_homo_guest.csv"}) {
            if (qEnvironmentVariableIsSet("PROOFSHEET_CORPUS"))
                QTest::newRow(name) << corpusPath(toText(name));
        }
    }

    void theSameFormatKeepsEverything()
    {
        QFETCH(QString, folder);
        const Loaded source(folder);
        QVERIFY(must(source.exportTo(at("out"))).losses.empty());
        const Loaded copy(at("out"));
        QCOMPARE(copy.everything(), source.everything());
        QCOMPARE(copy.names("has_image"), source.names("has_image"));
        QCOMPARE(copy->categoryNames(), source->categoryNames());
    }
};

REGISTER_SUITE(ConversionTest)

} // namespace proofsheet::test

#include "ConversionTest.moc"

#include "model/images/ImageFinder.h"
#include "tests/support/harness/Datasets.h"

namespace proofsheet::test {

class CocoTest : public Suite {
    Q_OBJECT

private slots:
    void readsOddAnnotations_data();
    void readsOddAnnotations();
    void readsOddDocuments_data();
    void readsOddDocuments();
    void resolvesIdsHoweverFarApart();
    void decidesSegmentationsByTheirShape();
    void findsImagesInEachLayout_data();
    void findsImagesInEachLayout();
    void mergesTheFilesOfASplit();
    void keepsRivalFilesApart();
    void findsImagesUnderOddNames();
    void readsPanopticSegments();
    void refusesWhatIsNotTheWholeFile_data();
    void refusesWhatIsNotTheWholeFile();
    void reusesAnUnchangedDataset();
};

void CocoTest::readsOddAnnotations_data()
{
    QTest::addColumn<QByteArray>("annotations");
    QTest::addColumn<QString>("outline");
    QTest::addColumn<QString>("faults");
    const auto row = [](const char* name, const char* annotations, const char* outline,
                        const char* faults = "") {
        QTest::newRow(name) << QByteArray(annotations) << toText(outline) << toText(faults);
    };
    const char* one = "a.jpg: cat 1,2,30,40 | b.jpg";
    row("text for a number",
        R"({"id":"x","image_id":"1","category_id":"1","bbox":["1",2,30.0,4e1],"iscrowd":false})", one);
    row("huge id",
        R"({"id":123456789012345678901234567890,"image_id":1.0,"category_id":1,"bbox":[1,2,30,40],"iscrowd":0.0})",
        one);
    row("id 0", R"({"id":0,"image_id":1,"category_id":1,"bbox":[1,2,30,40]})", one, "id-zero");
    row("no id", R"({"image_id":1,"category_id":1,"bbox":[1,2,30,40]})", one, "record-invalid");
    row("repeated id",
        R"({"id":5,"image_id":1,"category_id":1,"bbox":[1,2,30,40]},{"id":5,"image_id":2,"category_id":2,"bbox":[1,2,3,4]})",
        "a.jpg: cat 1,2,30,40 | b.jpg: dog 1,2,3,4", "id-duplicate");
    row("unknown image", R"({"id":1,"image_id":9,"category_id":1,"bbox":[1,2,30,40]})", "a.jpg | b.jpg",
        "reference-unknown");
    row("cuts inside values",
        "{\"note\":\"},{\\\"id\\\"\",\"more\":[{\"a\":1},{\"id\":2}],\"bbox\":[1,2,30,40],\"category_id\":1,"
        "\"image_id\":1,\"id\":1}",
        one);
    row("no bbox", R"({"id":1,"image_id":1,"category_id":1})", "a.jpg: cat - | b.jpg");
    row("no bbox but a polygon", R"({"id":1,"image_id":1,"category_id":1,"segmentation":[[1,2,31,2,31,42]]})",
        one);
    row("short bbox", R"({"id":1,"image_id":1,"category_id":1,"bbox":[1,2,3]})", "a.jpg: cat - | b.jpg",
        "record-invalid");
    row("NaN", R"({"id":1,"image_id":1,"category_id":1,"bbox":[1,2,NaN,Infinity]})",
        "a.jpg: cat 1,2,nan,inf | b.jpg", "box-empty");
    row("not an object", R"(7,{"id":1,"image_id":1,"category_id":1,"bbox":[1,2,30,40]})", one,
        "record-invalid");
    row("broken polygon text",
        R"({"id":1,"image_id":1,"category_id":1,"bbox":[1,2,30,40],"segmentation":[[1,2,,x]]})", one,
        "record-invalid");
}

void CocoTest::readsOddAnnotations()
{
    QFETCH(QByteArray, annotations);
    const Loaded dataset(put("labels.json", cocoWith(annotations)));
    QTEST(dataset.outline(), "outline");
    QTEST(dataset.faults(), "faults");
}

void CocoTest::readsOddDocuments_data()
{
    QTest::addColumn<QByteArray>("document");
    QTest::addColumn<QString>("outline");
    const auto row = [](const char* name, const char* document, const char* outline) {
        QTest::newRow(name) << QByteArray(document) << toText(outline);
    };
    row("only images", R"({"images":[{"id":1,"file_name":"a.jpg"}]})", "a.jpg");
    row("annotations first",
        "{\"annotations\":[{\"id\":1,\"image_id\":1,\"category_id\":7,\"bbox\":[1,2,3,4]}],\"x\":{\"images\":"
        "[]},"
        "\"categories\":[{\"id\":0,\"name\":\"parent\"},{\"id\":7,\"name\":\"猫\"}],\"images\":[{\"id\":1,"
        "\"file_name\":\".\\\\sub\\\\a.jpg\",\"width\":\"100\",\"height\":80.0}]}",
        "sub/a.jpg: 猫 1,2,3,4");
    row("LVIS",
        "{\"images\":[{\"id\":1,\"coco_url\":\"http://example.org/val2017/"
        "a.jpg\",\"neg_category_ids\":[3]}],\"annotations\":[]}",
        "val2017/a.jpg");
    row("unknown class", R"({"images":[{"id":1,"file_name":"a.jpg"}],"categories":[{"id":1,"name":"cat"}],
        "annotations":[{"id":1,"image_id":1,"category_id":9,"bbox":[1,2,3,4]}]})",
        "a.jpg: unknown 9 1,2,3,4");
}

void CocoTest::readsOddDocuments()
{
    QFETCH(QByteArray, document);
    putImage("a.jpg");
    const Loaded dataset(put("labels.json", document));
    QTEST(dataset.outline(), "outline");
    QCOMPARE(dataset->samples.imageSize[0], QSize(100, 80));
}

void CocoTest::resolvesIdsHoweverFarApart()
{
    const std::array<QByteArrayList, 3> idLists{{{"7", "8", "1080", "5000000000"},
                                                 {"-9223372036854775808", "-1", "0", "9223372036854775807"},
                                                 {"\"a\"", "\"b\"", "1", "2"}}};
    for (const QByteArrayList& ids : idLists) {
        QByteArrayList images;
        QByteArrayList categories;
        QByteArrayList annotations{R"({"id":9,"image_id":9,"category_id":9,"bbox":[1,2,3,4]})"};
        for (char letter = 'a'; const QByteArray& id : ids) {
            images.append(R"({"id":)" + id + R"(,"file_name":")" + letter + R"(.jpg"})");
            categories.append(R"({"id":)" + id + R"(,"name":")" + letter++ + R"("})");
            annotations.prepend(R"({"id":)" + id + R"(,"image_id":)" + id + R"(,"category_id":)" + id + "}");
        }
        const Loaded dataset(put("labels.json", R"({"images":[)" + images.join(',') + R"(],"categories":[)"
                                                    + categories.join(',') + R"(],"annotations":[)"
                                                    + annotations.join(',') + "]}"));
        COMPARE_TEXT(dataset.outline(), "a.jpg: a - | b.jpg: b - | c.jpg: c - | d.jpg: d -");
        VERIFY_HAS(dataset.messages("reference-unknown"), "no image has the id 9");
    }
}

void CocoTest::decidesSegmentationsByTheirShape()
{
    QByteArrayList records;
    for (const char* shape :
         {"null", "[]", "[10,10,20,10,20,20,10,20]", "[[1,2,3,4],[10,10,20,10,20,20,10,20]]",
          R"({"size":[80,100],"counts":[0,100,7900]})", R"({"size":[80,100],"counts":"0T3lf7"})",
          R"({"size":[80,100],"counts":[5,5]})"})
        records.append(R"({"image_id":1,"category_id":2,"bbox":[0,0,20,80],"id":)"
                       + QByteArray::number(records.size() + 1) + R"(,"segmentation":)" + shape + "}");
    const Loaded dataset(put("labels.json", cocoWith(records.join(','))));
    QList<qint64> areas;
    for (const SceneObject& object : dataset.scene(0).objects)
        areas.append(object.shape.coversPixels() ? object.shape.pixels({100, 80}).area() : 0);
    QCOMPARE(areas, (QList<qint64>{0, 0, 100, 100, 100, 100, 0}));
    QCOMPARE(dataset.select(u"object_finding = polygon-invalid"_s).objects, std::vector<Row>{3});
    QCOMPARE(dataset.select(u"object_finding = mask-invalid"_s).objects, std::vector<Row>{6});
}

void CocoTest::findsImagesInEachLayout_data()
{
    QTest::addColumn<QString>("file");
    QTest::addColumn<QString>("images");
    QTest::addColumn<QString>("split");
    QTest::newRow("official") << "annotations/instances_val2017.json"
                              << "val2017"
                              << "val";
    QTest::newRow("official under images") << "annotations/instances_val2017.json"
                                           << "images/val2017"
                                           << "val";
    QTest::newRow("Roboflow") << "valid/_annotations.coco.json"
                              << "valid"
                              << "val";
    QTest::newRow("CVAT") << "annotations/instances_Train.json"
                          << "images/Train"
                          << "train";
    QTest::newRow("FiftyOne") << "validation/labels.json"
                              << "validation/data"
                              << "val";
    QTest::newRow("lone file") << "result (1) [final].JSON"
                               << "фото/2024"
                               << "";
}

void CocoTest::findsImagesInEachLayout()
{
    QFETCH(QString, file);
    QFETCH(QString, images);
    put(u"set/"_s + file, cocoWith(""));
    putImage(phrase("set/%1/a.jpg", images));
    putImage(phrase("set/%1/b.jpg", images));
    for (const QString& path : {at("set"), at(u"set/"_s + file)}) {
        const Loaded dataset(path);
        COMPARE_TEXT(dataset.names("has_image"), "a.jpg b.jpg");
        QTEST(dataset->splits.join(u' '), "split");
        QCOMPARE(dataset->root, Loaded(at("set"))->root);
    }
}

void CocoTest::mergesTheFilesOfASplit()
{
    put("annotations/instances_val.json",
        cocoWith(R"({"id":7,"image_id":1,"category_id":1,"bbox":[1,2,30,40]})"));
    put("annotations/person_keypoints_val.json",
        cocoWith(R"({"id":7,"image_id":1,"category_id":1,"bbox":[9,9,9,9],"keypoints":[5,6,2,0,0,0]},
        {"id":8,"image_id":2,"category_id":1,"bbox":[5,5,5,5],"keypoints":[6,6,1,7,7,2]})"));
    put("annotations/captions_val.json", cocoWith(R"({"id":7,"image_id":2,"caption":"A <b>cat</b>"})"));
    const Loaded dataset(at());
    COMPARE_TEXT(dataset.outline(), "a.jpg val: cat 1,2,30,40 | b.jpg val: cat 5,5,5,5");
    COMPARE_TEXT(dataset.names("keypoints = 1"), "a.jpg");
    COMPARE_TEXT(dataset.names("caption ~ \"<B>\""), "b.jpg");
    QCOMPARE(dataset.scene(0).objects[0].shape.keypoints[0].position, QPointF(5, 6));
    COMPARE_TEXT(dataset.faults(), "");
    COMPARE_TEXT(Loaded(at("annotations/instances_val.json")).outline(),
                 "a.jpg val: cat 1,2,30,40 | b.jpg val");
}

void CocoTest::keepsRivalFilesApart()
{
    put("first.json", cocoWith(R"({"id":1,"image_id":1,"category_id":1,"bbox":[1,2,3,4]})"));
    put("second.json", cocoWith(R"({"id":1,"image_id":2,"category_id":2,"bbox":[1,2,3,4]})"));
    put("results.json", R"([{"image_id":1,"category_id":1,"bbox":[1,2,3,4],"score":0.5}])");
    put("categories.json", R"([{"id":1,"name":"cat"}])");
    QCOMPARE(Loaded(at()).readings, (QStringList{u"COCO: first.json"_s, u"COCO: second.json"_s}));
    COMPARE_TEXT(Loaded(at()).outline(), "a.jpg: cat 1,2,3,4 | b.jpg");
    COMPARE_TEXT(Loaded(at(), {.reading = 2}).outline(), "a.jpg | b.jpg: dog 1,2,3,4");
}

void CocoTest::findsImagesUnderOddNames()
{
    put("labels.json", "{\"images\":[{\"id\":1,\"file_name\":\"D:\\\\data\\\\images\\\\day\\\\x.jpg\"},{"
                       "\"id\":2,\"file_name\":\"/home/u/night/x.jpg\"},"
                       "{\"id\":3,\"file_name\":\"Y.JPG\"},{\"id\":4,\"file_name\":\"x.jpg\"}]}");
    for (const char* name : {"images/day/x.jpg", "images/night/x.jpg", "images/day/y.jpg"})
        putImage(name);
    const Loaded dataset(at());
    QStringList found;
    for (const Row sample : rowsUpTo(4))
        found.append(dataset->images->find(dataset->samples, sample).value_or(at("none")).mid(at().size()));
    COMPARE_TEXT(found.join(u' '), "/images/day/x.jpg /images/night/x.jpg /images/day/y.jpg /none");
}

void CocoTest::readsPanopticSegments()
{
    QImage segments(100, 80, QImage::Format_RGB32);
    segments.fill(Qt::black);
    for (int x = 0; x < 10; ++x)
        segments.setPixel(x, 0, qRgb(1, 2, 3));
    const QByteArray segment =
        R"("segments_info":[{"id":197121,"category_id":2,"bbox":[0,0,10,1],"area":10}]})";
    put("annotations/panoptic_val2017/a.png", segments);
    put("annotations/panoptic_val2017/b.png", segments);
    put("annotations/panoptic_val2017.json", cocoWith(R"({"image_id":1,"file_name":"a.png",)" + segment
                                                      + R"(,{"image_id":2,"file_name":"b.png",)" + segment));
    const Loaded dataset(at());
    QCOMPARE(dataset.scene(1).objects[0].shape.mask->bounds(), (Box{0, 0, 10, 1}));
    COMPARE_TEXT(dataset.faults(), "box-tiny");
}

void CocoTest::refusesWhatIsNotTheWholeFile_data()
{
    QTest::addColumn<QByteArray>("content");
    QTest::addColumn<QString>("message");
    const QByteArray whole = cocoWith(R"({"id":1,"image_id":1,"category_id":1,"bbox":[1,2,3,4]})");
    QTest::newRow("cut off") << whole.chopped(9) << "cut off";
    QTest::newRow("broken value") << QByteArray(whole).replace("[1,2,3,4]", "[1,2,x,4]") << "line 4";
    QTest::newRow("text after the end") << QByteArray(whole + " {}") << "line 4";
    QTest::newRow("error page") << QByteArray("<!DOCTYPE html><html><body>403</body></html>") << "web page";
    QTest::newRow("LFS pointer") << QByteArray(
        "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5\n")
                                 << "LFS";
    QTest::newRow("Latin-1") << QByteArray(whole).replace("dog", "d\xf6g") << "UTF-8";
    QTest::newRow("empty") << QByteArray() << "empty";
}

void CocoTest::refusesWhatIsNotTheWholeFile()
{
    QFETCH(QByteArray, content);
    QFETCH(QString, message);
    put("annotations/instances_val.json", content);
    putImage("val/a.jpg");
    VERIFY_HAS(errorOf(tryOpen(at())), message);
    VERIFY_HAS(errorOf(tryOpen(at())), "instances_val.json");
}

void CocoTest::reusesAnUnchangedDataset()
{
    Progress progress;
    const OpenOptions options{put("set/labels.json", cocoWith(""))};
    const Opened first = must(openDataset(options, progress));
    QCOMPARE(must(openDataset(options, progress, first)).dataset, first.dataset);
    QVERIFY(must(openDataset({.path = options.path, .withBackground = true}, progress, first)).dataset
            != first.dataset);
    put("set/labels.json", cocoWith(" "));
    QVERIFY(must(openDataset(options, progress, first)).dataset != first.dataset);
}

REGISTER_SUITE(CocoTest)

} // namespace proofsheet::test

#include "CocoTest.moc"

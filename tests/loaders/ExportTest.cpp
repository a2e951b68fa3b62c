#include "model/files/Path.h"
#include "model/images/Decode.h"
#include "tests/support/harness/Datasets.h"

namespace proofsheet::test {

class ExportTest : public Suite {
    Q_OBJECT

    Loaded catsAndDogs(const QByteArray& annotations)
    {
        putImage("set/val/a.jpg");
        putImage("set/val/b.jpg", {100, 80}, 2);
        put("set/annotations/instances_val.json", cocoWith(annotations));
        return Loaded(at("set"));
    }

    QString written(const char* name) const
    {
        return QString::fromUtf8(contentOf(at(u"out/"_s + toText(name))));
    }

    static constexpr const char* cat =
        R"({"id": 77, "image_id":1,"category_id":1,"bbox":[1.50,2,3e1,40],"mine":{"a":[1.0]},"keypoints":[10,10,2,20,10,2],"num_keypoints":2})";
    static constexpr const char* dogs =
        R"({"id":5,"image_id":1,"category_id":2,"bbox":[50,40,20,20]},{"id":6,"image_id":2,"category_id":2,"bbox":[5,5,20,20],"iscrowd":1})";

    Loaded usual() { return catsAndDogs(QByteArray(cat) + "," + dogs); }

private slots:
    void copiesCocoRecordsByteForByte()
    {
        must(usual().exportTo(at("out"), {}, u"class = cat"_s));
        VERIFY_HAS(written("annotations/instances_val.json"), cat);
        COMPARE_TEXT(Loaded(at("out")).outline(), "a.jpg val: cat 1.5,2,30,40; dog 50,40,20,20");
        COMPARE_TEXT(filesBelow(at("out")).join(u' '),
                     "annotations/instances_val.json proofsheet-export.json val/a.jpg");
        QCOMPARE(contentOf(at("out/val/a.jpg")), contentOf(at("set/val/a.jpg")));
    }

    void keepsUnknownVocElementsAndNumbers()
    {
        put("set/Annotations/a.xml",
            vocWith(vocObject("cat", "0 2.50 30 40", "<mine k=\"v\">1</mine>") + vocObject("dog", "5 5 9 9"),
                    "<owner>me</owner>"));
        must(Loaded(at("set")).exportTo(at("out"), {.onlyMatchingObjects = true}, u"class = cat"_s));
        for (const char* part : {"<owner>me</owner>", "<mine k=\"v\">1</mine>", "<ymin>2.50</ymin>"})
            VERIFY_HAS(written("Annotations/a.xml"), part);
        // Only the manifest can tell that this one is 0-based too.
        must(Loaded(at("set")).exportTo(at("dogs"), {.onlyMatchingObjects = true}, u"class = dog"_s));
        COMPARE_TEXT(Loaded(at("dogs")).outline(), "a.jpg: dog 5,5,4,4");
    }

    void vocClassMasksKeepTheirIndexes()
    {
        const Loaded source(samplePath("voc"));
        must(source.exportTo(at("out"),
                             {.renamedClasses = {{u"dog"_s, u"pet"_s}}, .droppedClasses = {u"person"_s}}));
        const QStringList masks = filesBelow(samplePath("voc") + u"/SegmentationClass"_s);
        QVERIFY(!masks.isEmpty());
        const Loaded copy(at("out"));
        const auto indexes = [](const QImage& mask) {
            return QSet<uchar>(mask.constBits(), mask.constBits() + mask.sizeInBytes());
        };
        for (const QString& name : masks)
            QVERIFY(indexes(QImage(samplePath("voc") + u"/SegmentationClass/"_s + name))
                        .contains(indexes(QImage(at(u"out/SegmentationClass/"_s + name)))));
        const auto regions = [](const Loaded& dataset) {
            QStringList names;
            for (const Row sample : rowsUpTo(dataset->samples.size())) {
                for (const SceneRegion& region : dataset.scene(sample).regions)
                    names.append(dataset->categoryNames().value(region.region.category));
            }
            return names;
        };
        QStringList expected = regions(source).replaceInStrings(u"dog"_s, u"pet"_s);
        expected.removeAll(u"person"_s);
        QCOMPARE(regions(copy), expected);
    }

    void aCropDropsAnObjectWhoseShapeItMisses()
    {
        const Loaded source = catsAndDogs(
            R"({"id":1,"image_id":1,"category_id":1,"bbox":[0,0,100,80],"segmentation":[[0,80,100,0,100,80]]})");
        must(source.exportTo(at("out"),
                             {.transform = {must(Pipeline::parse(u"crop(width=20, height=20)"_s))}}));
        QCOMPARE(Loaded(at("out"))->objects.size(), 0U);
    }

    void aMissingImageNeverBorrowsAnotherSamples()
    {
        putImage("set/a.jpg");
        put("set/a.json", cocoWith({}).replace("b.jpg", "a.png"));
        COMPARE_TEXT(Loaded(at("set/a.json")).names("has_image"), "a.jpg");
    }

    void twoRecordsOfOneImageAreAFinding()
    {
        put("set/a.json", cocoWith(dogs).replace("b.jpg", "a.jpg"));
        VERIFY_HAS(Loaded(at("set/a.json")).messages("record-unusual"), "names the same image");
    }

    void everySplitGetsTheSameClassFolders()
    {
        for (const char* name : {"set/train/cat/a.jpg", "set/train/dog/b.jpg", "set/val/dog/c.jpg"})
            putImage(name);
        must(Loaded(at("set")).exportTo(at("out")));
        QCOMPARE(QDir(at("out/val")).entryList(QDir::Dirs | QDir::NoDotAndDotDot).join(u' '), u"cat dog"_s);
    }

    void flippedFacesFindTheirImages()
    {
        must(Loaded(samplePath("celeba"))
                 .exportTo(at("out"), {.transform = {must(Pipeline::parse(u"hflip"_s))}}));
        COMPARE_TEXT(Loaded(at("out")).names("not has_image"), "");
    }

    void aHugeBoxConvertsToVoc()
    {
        const ExportReport report =
            must(catsAndDogs(R"({"id":1,"image_id":1,"category_id":1,"bbox":[1,1e100,30,40]})")
                     .exportTo(at("out"), {.format = u"voc"_s}));
        QCOMPARE(report.objects, 1);
        QVERIFY(report.changes.empty());
    }

    void missingIdsAreRepaired()
    {
        must(catsAndDogs(R"({"image_id":1,"category_id":1,"bbox":[1,2,30,40]})")
                 .exportTo(at("out"), {.repairs = {u"id-duplicate"_s}}));
        QCOMPARE(Loaded(at("out"))->objects.id.front(), SourceId(1));
    }

    void yoloRowsThatAreLeftOutAreCounted()
    {
        putImage("set/images/train/a.jpg");
        put("set/labels/train/a.txt", "0 0.5 0.5 0.2 0.2\n0 0.5 oops\n");
        put("set/data.yaml", "train: images/train\nnames: [cat]\n");
        QCOMPARE(must(Loaded(at("set")).exportTo(at("out"))).losses.at(u"rows that could not be read"_s), 1);
    }

    void writesCelebaCountLines()
    {
        const Loaded faces(samplePath("celeba"));
        const ExportReport report = must(faces.exportTo(at("out"), {}, u"Smiling and split = train"_s));
        const QStringList boxes = written("Anno/list_bbox_celeba.txt").split(u'\n', Qt::SkipEmptyParts);
        QCOMPARE(boxes.first().toInt(), report.samples);
        QCOMPARE(boxes.size(), report.samples + 2);
        VERIFY_HAS(contentOf(samplePath("celeba/Anno/list_bbox_celeba.txt")).constData(), boxes.last());
    }

    void dropsCrowdsAndNumbersClassesFromTheFullList()
    {
        const ExportReport report = must(usual().exportTo(
            at("out"), {.format = u"yolo"_s, .onlyMatchingObjects = true}, u"class = dog"_s));
        COMPARE_TEXT(written("labels/val/a.txt"), "1 0.6 0.625 0.2 0.25\n");
        COMPARE_TEXT(written("labels/val/b.txt"), "");
        VERIFY_HAS(report.lines().join(u'\n'), "crowd objects: 1");
    }

    void writesYoloPoseAndPolygons()
    {
        const Loaded parks(samplePath("coco"));
        must(parks.exportTo(
            at("pose"),
            {.format = u"yolo"_s, .onlyMatchingObjects = true, .yoloTask = ExportOptions::YoloTask::Pose},
            u"class = person"_s));
        QCOMPARE(Loaded(at("pose")).select(u"keypoints = 17"_s).objects.size(),
                 parks.select(u"keypoints = 17"_s).objects.size());
        must(parks.exportTo(at("shapes"),
                            {.format = u"yolo"_s, .yoloTask = ExportOptions::YoloTask::Polygons}));
        const Scene before = parks.scene(0);
        const auto area = double(before.objects[0].shape.pixels(before.size).area());
        QVERIFY(
            std::abs(double(Loaded(at("shapes")).scene(0).objects[0].shape.pixels(before.size).area()) - area)
            < area / 50);
    }

    void renamesMergesAndDropsClasses()
    {
        must(
            usual().exportTo(at("merged"), {.renamedClasses = {{u"cat"_s, u"pet"_s}, {u"dog"_s, u"pet"_s}}}));
        COMPARE_TEXT(Loaded(at("merged"))->categoryNames().join(u' '), "pet");
        QCOMPARE(Loaded(at("merged")).select(u"class = pet"_s).objects.size(), 3U);
        must(usual().exportTo(at("dropped"), {.droppedClasses = {u"dog"_s}}));
        COMPARE_TEXT(Loaded(at("dropped")).outline(), "a.jpg val: cat 1.5,2,30,40 | b.jpg val");
    }

    void repairsOnlyWhatIsAskedFor()
    {
        const Loaded faulty = catsAndDogs(
            R"({"id":0,"image_id":1,"category_id":2,"bbox":[90,70,30,30],"area":900},{"id":3,"image_id":1,"category_id":2,"bbox":[5,5,0,9]},
            {"id":4,"image_id":1,"category_id":2,"bbox":[5,5,20,20]},{"id":5,"image_id":1,"category_id":2,"bbox":[5,5,20,20]},
            {"id":4,"image_id":1,"category_id":2,"bbox":[40,5,20,20]})");
        QFile::remove(at("set/val/b.jpg"));
        putImage("set/val/a.jpg", {104, 80});
        const ExportReport report = must(faulty.exportTo(at("out"), {.repairs = repairableChecks()}));
        QCOMPARE(report.repairs.size(), size_t(repairableChecks().size()));
        const Loaded repaired(at("out"), {}, Need::Measures);
        COMPARE_TEXT(repaired.outline(), "a.jpg val: dog 90,70,14,10; dog 5,5,20,20; dog 40,5,20,20");
        COMPARE_TEXT(repaired.faults(), "");
        QCOMPARE(repaired->objects.area(0), 140.0);
        QCOMPARE(must(faulty.exportTo(at("plain"))).missingImages, 1);
        QCOMPARE(Loaded(at("plain")).faults(), faulty.faults());
    }

    void transformsImagesAndAnnotationsTogether()
    {
        const Transform transform{
            must(Pipeline::parse(u"crop(x=15, y=0, width=50, height=50), hflip(p=1), to_tensor"_s))};
        const ExportReport report = must(usual().exportTo(at("out"), {.transform = transform}, u"id = 1"_s));
        const Loaded copy(at("out"), {}, Need::Measures);
        COMPARE_TEXT(copy.outline(), "a.jpg val: cat 33.5,2,16.5,40; dog 0,40,15,10");
        VERIFY_HAS(copy.everything(), "(45 10 2) (0 0 0)");
        VERIFY_HAS(written("annotations/instances_val.json").remove(u' '), "\"num_keypoints\":1");
        COMPARE_TEXT(copy.faults(), "");
        VERIFY_HAS(report.notes.join(u' '), "stops before to_tensor");
        VERIFY_HAS(report.lines().join(u' '), "mine");
    }

    void drawsAStratifiedSplitThatKeepsPeopleTogether()
    {
        const Loaded faces(samplePath("celeba"));
        ExportOptions options{.transform = {.seed = 3}};
        must(options.setNewSplit(u"train=0.7,val=0.3"_s));
        must(faces.exportTo(at("one"), options));
        must(faces.exportTo(at("two"), options));
        const Loaded one(at("one"));
        QCOMPARE(one.outline(), Loaded(at("two")).outline());
        QVERIFY(std::abs(std::ssize(one.select(u"split = val"_s).samples) - 18) <= 3);
        QVERIFY(!one.faults().contains(u"identity-leak"));

        must(Loaded(samplePath("coco")).exportTo(at("parks"), options));
        const Loaded parks(at("parks"), {}, Need::Measures);
        QVERIFY(!parks.faults().contains(u"split-leak"));
        COMPARE_TEXT(parks.messages("class-absent-from-split"), "");
        COMPARE_TEXT(parks.messages("id-duplicate"), "");
    }

    void renumbersIdsThatCollideWhenFilesAreJoined()
    {
        for (const char* split : {"train", "valid"})
            put(phrase("set/%1/_annotations.coco.json", split), cocoWith(dogs));
        ExportOptions options;
        must(options.setNewSplit(u"train=1"_s));
        VERIFY_HAS(must(Loaded(at("set")).exportTo(at("out"), options)).lines().join(u' '), "renumbered");
        const Loaded joined(at("out"));
        COMPARE_TEXT(joined.faults(), "");
        QCOMPARE(joined.select(u"objects = 1"_s).samples.size(), 4U);
    }

    void writesCoordinatesInTheFrameOfTheTargetsReaders()
    {
        // Stored as 100 × 80 and declared so, with a tag that turns it by a quarter.
        const Loaded stored = catsAndDogs(R"({"id":1,"image_id":1,"category_id":2,"bbox":[0,0,20,10]})");
        put("set/val/a.jpg", withOrientation(contentOf(at("set/val/a.jpg")), 6));
        must(stored.exportTo(at("out"), {.format = u"yolo"_s}, u"id = 1"_s));
        COMPARE_TEXT(Loaded(at("out")).outline(), "a.jpg val: dog 70,0,10,20");
    }

    void writesTablesThatASpreadsheetWillNotRun()
    {
        const Loaded table(put("set/t.csv", "id,y,note,x\n1,b,=1+2,-3\n2,a,@x,4\n"));
        must(table.exportTo(at("out"), {.labelColumns = ExportOptions::LabelColumns::OneHot}));
        const QString text = written(qPrintable(filesBelow(at("out")).filter(u".csv"_s).first()));
        VERIFY_HAS(text, "0,1,'=1+2,-3");
        VERIFY_HAS(text, "1,0,'@x,4");
    }

    void linksImagesOrLeavesThemOut()
    {
        must(usual().exportTo(at("linked"), {.images = ExportOptions::Images::Link}));
        QCOMPARE(QFileInfo(at("linked/val/a.jpg")).symLinkTarget(), at("set/val/a.jpg"));
        must(usual().exportTo(at("bare"), {.images = ExportOptions::Images::None}));
        QVERIFY(filesBelow(at("bare")).filter(u".jpg"_s).isEmpty());
    }

    void neverOverwritesOrWritesIntoTheSource()
    {
        const Loaded dataset = usual();
        put("full/.keep", "x");
        QVERIFY(QFile::link(at("set/val"), at("link")));
        VERIFY_HAS(errorOf(dataset.exportTo(at("full"))), "not an empty folder");
        for (const char* target : {"set/new", "link/new", "nowhere/../set/new"})
            VERIFY_HAS(errorOf(dataset.exportTo(at(target))), "inside the dataset");
    }

    void keepsHostileNamesInsideTheTarget()
    {
        putImage("deep/up.jpg");
        put("deep/set/labels.json", cocoWith(dogs)
                                        .replace("\"a.jpg\"", "\"../up.jpg\"")
                                        .replace("\"b.jpg\"", '"' + at("deep/up.jpg").toUtf8() + '"')
                                        .replace("\"dog\"", "\"../../x\""));
        const Loaded dataset(at("deep/set"), {.imageRoot = at("deep/set")});
        const QStringList before = filesBelow(at());
        for (const QString& format : exportFormats(*dataset)) {
            must(dataset.exportTo(at("a/b/out"), {.format = format}));
            QDir(at("a/b/out")).removeRecursively();
            QCOMPARE(filesBelow(at()), before);
        }
    }

    void stopsWhenTheSourceHasChanged()
    {
        const Loaded dataset = usual();
        put("set/annotations/instances_val.json", cocoWith(dogs));
        QCOMPARE(dataset.exportTo(at("out")).error().code, Error::Code::SourceChanged);
        QVERIFY(!QFile::exists(at("out")));
    }

    void leavesNothingAfterACancel()
    {
        const Loaded dataset = usual();
        Progress progress;
        progress.cancel();
        QCOMPARE(
            exportSelection(dataset.snapshot, dataset.select({}), {at("out")}, ExportMode::Write, progress)
                .error()
                .code,
            Error::Code::Cancelled);
        QCOMPARE(QDir(at()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList{u"set"_s});
    }
};

REGISTER_SUITE(ExportTest)

} // namespace proofsheet::test

#include "ExportTest.moc"

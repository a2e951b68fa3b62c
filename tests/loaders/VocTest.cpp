#include "tests/support/harness/Datasets.h"

namespace proofsheet::test {

class VocTest : public Suite {
    Q_OBJECT

private slots:
    void readsTheOriginFromTheData()
    {
        put("Annotations/a.xml", vocWith(vocObject("cat", "11 21 30 40.5")));
        COMPARE_TEXT(Loaded(at()).outline(), "a.jpg: cat 10,20,20,20.5");
        COMPARE_TEXT(Loaded(at(), {.vocOrigin = 0}).outline(), "a.jpg: cat 11,21,19,19.5");
        put("Annotations/b.xml", vocWith(vocObject("dog", "0 5 10 15")));
        COMPARE_TEXT(Loaded(at()).outline(), "a.jpg: cat 11,21,19,19.5 | b.jpg: dog 0,5,10,10");
        VERIFY_HAS(Loaded(at())->notes.join(u' '), "b.xml");
    }

    void keepsPartsApartFromTheObject()
    {
        const QByteArray part = vocObject("head", "12 22 15 25").replace("object>", "part>");
        put("a.xml", vocWith(vocObject("person", "11 21 30 40",
                                       part
                                           + "<actions><jumping>1</jumping></actions><point><x>5</x><y>6</"
                                             "y></point><pose>Left</pose>")));
        const Loaded dataset(at());
        COMPARE_TEXT(dataset.outline(), "a.jpg: person 10,20,20,20");
        COMPARE_TEXT(dataset.names("jumping and pose = left and not difficult"), "a.jpg");
        const Shape shape = dataset.scene(0).objects[0].shape;
        QCOMPARE(shape.parts.at(0).box, (Box{11, 21, 4, 4}));
        QCOMPARE(shape.keypoints.size(), 1U);
    }

    void drawsOnTheRealImageWhateverTheSizeSays()
    {
        const QByteArray cat = vocObject("cat", "11 21 30 40");
        put("a.xml", vocWith(cat, "<filename>other.png</filename>"));
        put("b.xml", vocWith(cat, "<size><width>0</width><height>0</height></size>"));
        put("c.xml", vocWith(cat, "<size><width>50</width><height>50</height></size>"));
        for (quint64 seed = 0; const char* name : {"a.jpg", "b.jpg", "c.jpg"})
            putImage(name, {100, 80}, ++seed);
        const Loaded dataset(at(), {}, Need::Measures);
        COMPARE_TEXT(dataset.names("finding = image-size-mismatch"), "a.jpg b.jpg c.jpg");
        for (const Row sample : rowsUpTo(3)) {
            QCOMPARE(dataset.scene(sample).size, QSize(100, 80));
            QCOMPARE(dataset.scene(sample).objects[0].box, (Box{10, 20, 20, 20}));
        }
    }

    void keepsTheOrderOfManyFilesAroundBrokenOnes()
    {
        QStringList expected;
        for (const char* year : {"VOC2007", "VOC2012"}) {
            for (int number = 100; number < 300; ++number) {
                const QString stem = phrase("%1-%2", year, number);
                const bool isBroken = number % 37 == 0;
                const bool isStale = number % 50 == 0;
                const QByteArray name = isStale ? "old.jpg" : stem.toUtf8() + ".bmp";
                put(phrase("%1/Annotations/%2.xml", year, stem),
                    vocWith(vocObject("cat", "1 1 9 " + QByteArray::number(number)),
                            "<filename>" + name + "</filename>")
                        .chopped(isBroken ? 9 : 0));
                if (isStale)
                    putImage(phrase("%1/JPEGImages/%2.png", year, stem));
                if (!isBroken)
                    expected.append(phrase("%1.%2: cat 0,0,9,%3", stem, isStale ? "png" : "bmp", number));
            }
        }
        const Loaded dataset(at());
        QCOMPARE(dataset.outline(), expected.join(u" | "));
        QCOMPARE(dataset.messages("record-invalid").count(u"the XML"), 12);
    }

    void attributesStayWithTheirObjectsOverManyFiles()
    {
        const std::array<QByteArray, 4> poses{"Left", "Rear", "7", "Right"};
        const auto poseOf = [&](Row number) { return poses[number / 23 % poses.size()]; };
        for (const Row number : rowsUpTo(120)) {
            const QByteArray pose = "<pose>" + poseOf(number) + "</pose>";
            const QByteArray late = number < 70 ? "" : "<weight>" + QByteArray::number(number) + "</weight>";
            put(phrase("%1.xml", 100 + number),
                vocWith(vocObject("cat", "1 1 9 9")
                        + vocObject("dog", "1 1 9 9", number % 2 == 0 ? pose + late : late + pose)));
        }
        const Loaded dataset(at());
        const std::vector<Attribute>& columns = dataset->objects.attributes;
        QCOMPARE(columns.size(), 2U);
        for (const Row number : rowsUpTo(120)) {
            QVERIFY(!columns[0].value(2 * number).isValid());
            QCOMPARE(columns[0].value(2 * number + 1).toByteArray(), poseOf(number));
            QCOMPARE(columns[1].value(2 * number + 1), number < 70 ? QVariant() : QVariant(double(number)));
        }
    }

    void anEarlyAttributeKeepsItsValuesPastTheMostColumns()
    {
        for (int file = 100; file < 164; ++file) {
            QString cells = file == 100 || file == 131 ? u"<rare>5</rare>"_s : QString();
            for (int key = 0; key < 40; ++key)
                cells += phrase("<k%1_%2>1</k%1_%2>", file, key);
            put(phrase("%1.xml", file), vocWith(vocObject("cat", "1 1 9 9", cells.toUtf8())));
        }
        COMPARE_TEXT(Loaded(at()).names("rare = 5"), "100.jpg 131.jpg");
    }

    void takesSplitListsButNotClassLists()
    {
        for (const char* year : {"VOC2007", "VOC2012"}) {
            for (const char* stem : {"a", "b"})
                put(phrase("VOCdevkit/%1/Annotations/%2%1.xml", year, stem), vocWith(""));
            putImage(phrase("VOCdevkit/%1/JPEGImages/a%1.jpg", year));
        }
        put("VOCdevkit/VOC2007/ImageSets/Main/train.txt", "aVOC2007\r\n");
        put("VOCdevkit/VOC2007/ImageSets/Main/trainval.txt", "aVOC2007\nbVOC2007");
        put("VOCdevkit/VOC2007/ImageSets/Main/cat_train.txt", "aVOC2007 -1\nbVOC2007  1\n");
        const Loaded dataset(at());
        QCOMPARE(dataset->samples.size(), 4U);
        COMPARE_TEXT(dataset.names("split = train"), "aVOC2007.jpg");
        COMPARE_TEXT(dataset.names("split = trainval"), "aVOC2007.jpg bVOC2007.jpg");
        COMPARE_TEXT(dataset.names("has_image"), "aVOC2007.jpg aVOC2012.jpg");
        QVERIFY(!dataset->splits.join(u' ').contains(u"cat"));
        COMPARE_TEXT(dataset.faults(), "");
    }

    void readsMasksByTheirPaletteIndex()
    {
        QImage mask(100, 80, QImage::Format_Indexed8);
        mask.setColorTable(QList<QRgb>(256, qRgb(9, 9, 9)));
        mask.fill(0);
        mask.setPixel(15, 25, 255);
        mask.setPixel(16, 25, 8);
        put("SegmentationClass/a.png", mask);
        mask.setPixel(16, 25, 1);
        put("SegmentationObject/a.png", mask);
        put("Annotations/a.xml", vocWith(vocObject("cat", "11 21 30 40")));
        putImage("JPEGImages/a.jpg");
        const Scene scene = Loaded(at()).scene(0);
        QCOMPARE(scene.objects[0].shape.mask->bounds(), (Box{16, 25, 1, 1}));
        QCOMPARE(scene.regions.size(), 2U);
        QCOMPARE(scene.regions[0].region.category, 0);
        QCOMPARE(scene.regions[1].region.category, Region::voidCategory);
    }

    void reportsBadFilesAndOpensTheRest()
    {
        put("annotations/a.xml", vocWith(vocObject("cat", "11 21 30 40") + vocObject("dog", "1 x 3 4")
                                         + vocObject("dog", "9 9 9 20")));
        put("annotations/b.xml", vocWith(vocObject("cat", "11 21 30 40")).chopped(25));
        putImage("images/a.jpg");
        const Loaded dataset(at());
        VERIFY_HAS(dataset.outline(), "a.jpg: cat 10,20,20,20");
        QCOMPARE(dataset.select(u"class = cat"_s).objects.size(), 1U);
        VERIFY_HAS(dataset.messages("record-invalid"), "line 3");
        VERIFY_HAS(dataset.faults(), "box-empty");
    }

    void decodesADeclaredEncoding()
    {
        put("a.xml", QByteArray("<?xml version='1.0' encoding='gb2312'?>\n"
                                + vocWith(vocObject("\xc3\xa8", "11 21 30 40"))));
        COMPARE_TEXT(Loaded(at()).outline(), "a.jpg: 猫 10,20,20,20");
        put("a.xml", vocWith(vocObject("\xb9\xb7", "11 21 30 40")));
        put("b.xml", vocWith(""));
        VERIFY_HAS(Loaded(at()).messages("record-invalid"), "UTF-8");
    }

    void followsPaddleListsAndOptions()
    {
        put("Annotations/a (1).xml", vocWith(vocObject("cat", "11 21 30 40") + vocObject("dog", "2 2 9 9")));
        put("train.txt", "JPEGImages\\a (1).jpg \t Annotations\\a (1).xml\n");
        put("label_list.txt", "dog\ncat\n");
        COMPARE_TEXT(Loaded(at())->categoryNames().join(u' '), "dog cat");
        COMPARE_TEXT(Loaded(at()).names("split = train"), "a (1).jpg");
        const Loaded fixed(at(), {.classes = u"voc"_s, .withBackground = true});
        QCOMPARE(fixed->objects.category, (std::vector{7, 11}));
        QCOMPARE(fixed->firstClassNumber, 1);
    }
};

REGISTER_SUITE(VocTest)

} // namespace proofsheet::test

#include "VocTest.moc"

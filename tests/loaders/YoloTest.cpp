#include "tests/support/harness/Datasets.h"

namespace proofsheet::test {

class YoloTest : public Suite {
    Q_OBJECT

    Loaded withRows(const char* rows, const char* moreConfig = "")
    {
        put("data.yaml", QByteArray("train: train/images\nnames: [cat, dog]\n").append(moreConfig));
        put("train/labels/a.txt", rows);
        putImage("train/images/a.jpg");
        return Loaded(at());
    }

private slots:
    void readsOddRows_data()
    {
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("objects");
        QTest::addColumn<QString>("faults");
        QTest::newRow("box") << "1 0.5 0.5 0.2 0.25"
                             << "dog 40,30,20,20"
                             << "";
        QTest::newRow("polygon") << "0 0.1 0.1 0.5 0.1 0.5 0.5"
                                 << "cat 10,8,40,32"
                                 << "";
        QTest::newRow("past the edge") << "0 0.95 0.5 0.2 0.25"
                                       << "cat 85,30,20,20"
                                       << "box-outside";
        QTest::newRow("confidence") << "1 0.5 0.5 0.2 0.25 0.9"
                                    << "dog 40,30,20,20"
                                    << "record-unusual";
        QTest::newRow("commas") << "1,0.5,0.5,0.2,0.25"
                                << "dog 40,30,20,20"
                                << "record-unusual";
        QTest::newRow("decimal commas") << "1 0,5 0,5 0,2 0,25"
                                        << "dog 40,30,20,20"
                                        << "record-unusual";
        QTest::newRow("class past the names") << "2 0.5 0.5 0.2 0.25"
                                              << "unknown 2 40,30,20,20"
                                              << "reference-unknown";
        QTest::newRow("repeated") << "1 0.5 0.5 0.2 0.25\n1 0.5 0.5 0.2 0.25"
                                  << "dog 40,30,20,20; dog 40,30,20,20"
                                  << "box-duplicate";
        QTest::newRow("short row") << "1 0.5 0.5\n1 0.5 0.5 0.2 0.25"
                                   << "dog 40,30,20,20"
                                   << "record-invalid";
    }

    void readsOddRows()
    {
        QFETCH(QString, rows);
        const Loaded dataset = withRows(qPrintable(rows));
        QTEST(dataset.outline().section(u": "_s, 1), "objects");
        QTEST(dataset.faults(), "faults");
    }

    void readsPose()
    {
        VERIFY_HAS(withRows("0 0.5 0.5 0.2 0.25 0.45 0.5 2 0 0 0", "kpt_shape: [2, 3]").everything(),
                   "(45 40 2) (0 0 0)");
    }

    void leavesBoxesMissingUntilTheImageIsMeasured()
    {
        const Loaded measured = withRows("1 0.5 0.5 0.2 0.25");
        QVERIFY(!must(tryOpen(at())).dataset->objects.boxOf(0));
        QCOMPARE(measured->objects.area(0), 400.0);
    }

    void opensOddConfigurations_data()
    {
        QTest::addColumn<QString>("config");
        QTest::newRow("another machine") << "path: D:/data/pets\ntrain: images/train\nnames:\n  0: cat\n";
        QTest::newRow("old line ends") << "train: images/train\rnames:\r  0: cat\r";
        QTest::newRow("Roboflow") << "train: ../images/train\nval: ../images/val\nnc: 1\nnames: ['cat']\n";
        QTest::newRow("a list of images") << "train: list.txt\nnames: [cat]\ndownload: touch ran\n";
    }

    void opensOddConfigurations()
    {
        QFETCH(QString, config);
        put("set/my pets.YML", config.toUtf8());
        put("set/list.txt", "./images/train/a.jpg\n");
        put("set/labels/train/a.txt", "0 0.5 0.5 0.2 0.25\n");
        putImage("elsewhere/train/a.jpg");
        QVERIFY(QFile::link(at("elsewhere"), at("set/images")));
        VERIFY_HAS(Loaded(at("set")).outline(), "a.jpg train: cat 40,30,20,20");
        QVERIFY(filesBelow(at()).filter(u"ran"_s).isEmpty());
    }

    void readsDarknet()
    {
        put("obj.data", "classes = 2\ntrain = data/train.txt\nnames = data/obj.names\n");
        put("obj.names", "cat\ndog\n");
        put("train.txt", "data/obj_train_data/a.jpg\n");
        put("obj_train_data/a.txt", "1 0.5 0.5 0.2 0.25\n");
        putImage("obj_train_data/a.jpg");
        VERIFY_HAS(Loaded(at()).outline(), "a.jpg train: dog 40,30,20,20");
    }
};

REGISTER_SUITE(YoloTest)

} // namespace proofsheet::test

#include "YoloTest.moc"

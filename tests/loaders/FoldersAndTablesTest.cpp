#include "tests/support/harness/Datasets.h"

namespace proofsheet::test {

class FoldersAndTablesTest : public Suite {
    Q_OBJECT

private slots:
    void numbersFolderClassesAsTorchvisionDoes()
    {
        for (const char* name : {"2/x.jpg", "10/deep/y.PNG", "a/x.jpg", "Z/x.jpg"})
            putImage(u"wrapper/train/"_s + toText(name).replace(u"PNG"_s, u"png"_s));
        putImage("wrapper/valid/a/z.jpg");
        const Loaded dataset(at());
        COMPARE_TEXT(dataset->labels()->dictionary.join(u' '), "10 2 Z a");
        COMPARE_TEXT(dataset.names("label = a and split = val"), "a/z.jpg");
        COMPARE_TEXT(dataset.names("label = 10"), "10/deep/y.png");
    }

    void opensAPlainFolderUnlabelled()
    {
        putImage("b.jpg");
        putImage("a.png");
        COMPARE_TEXT(Loaded(at()).outline(), "a.png | b.jpg");
        QVERIFY(!Loaded(at())->labels());
    }

    void readsTablesAsPeopleSaveThem_data()
    {
        QTest::addColumn<QByteArray>("table");
        QTest::newRow("clean") << QByteArray("id,y,x0,x10,note\n7,1,0.5,1,\"a, b\"\n8,0,-2.25,0,\n");
        QTest::newRow("semicolons") << QByteArray("id;y;x0;x10;note\r\n7;1;0,5;1;a, b\r\n8;0;-2,25;0;\r\n");
        QTest::newRow("title and empty rows")
            << QByteArray("My table,,,,\n\nid,y,x0,x10,note\n,,,,\n7,1,0.5,1,\"a, b\"\n\n8,0,-2.25,0,");
        QTest::newRow("unnamed index")
            << QByteArray(",y,x0,x10,note\n7,1,0.5,TRUE,\"a, b\"\n8,0,-2.25,FALSE,\n");
        QTest::newRow("pandas ids, other digits")
            << QByteArray("id,y,x0,x10,note\n7.0,1,０．５,1,\"a, b\"\n8.0,0,−2.25,0,\n");
        QTest::newRow("tabs and capitals")
            << QByteArray("ID\tY\tx0\tx10\tnote\n7\t1.0\t0.5\t1\ta, b\n8\t0.0\t-2.25\t0\t\n");
    }

    void readsTablesAsPeopleSaveThem()
    {
        QFETCH(QByteArray, table);
        const Loaded dataset(put("table.csv", table));
        COMPARE_TEXT(dataset.everything(),
                     "7 -1x-1 {label=1,note=a, b,x0=0.5,x10=yes}  | 8 -1x-1 {label=0,x0=-2.25,x10=no} ");
        QVERIFY(!dataset->expectsImages);
    }

    void choosesColumnsAsFateDoes()
    {
        put("table.csv", "sid,target,y,key\n1,a,p,k1\n2,b,q,k2\n");
        COMPARE_TEXT(Loaded(at()).names("label = q"), "2");
        COMPARE_TEXT(Loaded(at(), {.idColumn = u"key"_s, .labelColumn = u"target"_s}).names("label = a"),
                     "k1");
        VERIFY_HAS(errorOf(tryOpen(at(), {.labelColumn = u"nope"_s})), "there is no column \"nope\"");
    }

    void labelsTheImagesBesideATable()
    {
        put("labels.csv", "id,label\na,cat\nb,dog\n");
        putImage("images/a.jpg");
        putImage("images/b.png");
        const Loaded dataset(at());
        COMPARE_TEXT(dataset.names("has_image and label = dog"), "b");
        QCOMPARE(dataset.scene(1).size, QSize(100, 80));
    }

    void namesWhatIsWrongWithATable()
    {
        const QString oddRows =
            Loaded(put("a.csv", "id,x\n1,5\n2,(3)\n3,4\nTotal,6\n")).messages("record-unusual");
        VERIFY_HAS(oddRows, "row 2 holds \"(3)\"");
        VERIFY_HAS(oddRows, "\"Total\"");
        VERIFY_HAS(errorOf(tryOpen(put("a.csv", "1,2\n3,4\n"))), "no header");
        VERIFY_HAS(errorOf(tryOpen(put("a.csv", "id,y\n3,\"cut of"))), "never closed");
        VERIFY_HAS(Loaded(put("a.csv", "id,y,x\n1,0,2\n2,1\n3,1,4\n")).messages("record-invalid"),
                   "row 2 has 2 cells");
    }

    void saysWhatEachFormatLookedFor()
    {
        put("notes.md", "nothing");
        for (const char* title : {"no dataset was found", "COCO:", "Pascal VOC:", "CelebA:", "YOLO:"})
            VERIFY_HAS(errorOf(tryOpen(at())), title);
    }
};

REGISTER_SUITE(FoldersAndTablesTest)

} // namespace proofsheet::test

#include "FoldersAndTablesTest.moc"

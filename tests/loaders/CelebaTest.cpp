#include "tests/support/harness/Datasets.h"

namespace proofsheet::test {

class CelebaTest : public Suite {
    Q_OBJECT

    /// The aligned face is the wild one at half its size, moved by (10, 20).
    void putGeometry(bool withWildLandmarks)
    {
        const QByteArray points = "1\nlefteye_x lefteye_y righteye_x righteye_y nose_x nose_y leftmouth_x "
                                  "leftmouth_y rightmouth_x rightmouth_y\n";
        put("Anno/list_bbox_celeba.txt", "1\nimage_id x_1 y_1 width height\n000001.jpg    60  80 160 200\n");
        put("Anno/list_landmarks_align_celeba.txt",
            QByteArray(points + "000001.jpg 70 110 110 110 90 130 72 150 108 150\n"));
        if (withWildLandmarks)
            put("Anno/list_landmarks_celeba.txt",
                QByteArray(points + "000001.jpg 120 180 200 180 160 220 124 260 196 260\n"));
    }

private slots:
    void carriesTheBoxOverToAlignedImages()
    {
        putGeometry(true);
        putImage("Img/img_align_celeba_png/000001.png", {178, 218});
        putImage("Img/img_celeba/000001.jpg", {400, 500});
        const Loaded aligned(at());
        COMPARE_TEXT(aligned.outline(), "000001.jpg: face 40,60,80,100");
        QVERIFY(aligned.scene(0).objects[0].derivedBox);
        QCOMPARE(aligned.scene(0).size, QSize(178, 218));

        const Loaded wild(at(), {.celebaImages = OpenOptions::CelebaImages::Wild});
        COMPARE_TEXT(wild.outline(), "000001.jpg: face 60,80,160,200");
        QCOMPARE(wild.scene(0).objects[0].shape.keypoints[0].position, QPointF(120, 180));
    }

    void drawsNoBoxWithoutBothLandmarkFiles()
    {
        putGeometry(false);
        putImage("img_align_celeba/000001.jpg", {178, 218});
        const Loaded dataset(at());
        COMPARE_TEXT(dataset.outline(), "000001.jpg: face -");
        QCOMPARE(dataset->notes.filter(u"No boxes are drawn"_s).size(), 1);
    }

    void drawsNothingOnResizedCopies()
    {
        putGeometry(true);
        putImage("img_align_celeba/000001.jpg", {64, 64});
        const Loaded dataset(at());
        QVERIFY(dataset.scene(0).objects.empty());
        VERIFY_HAS(dataset->notes.join(u' '), "resized");
    }

    void joinsListsByStemAndLeavesGapsMissing()
    {
        put("celeba/list_eval_partition.txt", "000001.jpg 0\n000002.jpg 1\n000003.jpg 2\n");
        put("celeba/identity_CelebA.txt", "path label\n000003.png 7\n000001.png 7\n");
        put("celeba/list_attr_celeba.txt", "99\nSmiling Male \n000002.jpg  1 0\n000001.jpg 0  1\n");
        const Loaded dataset(at());
        COMPARE_TEXT(dataset.outline(), "000001.jpg train | 000002.jpg val | 000003.jpg test");
        COMPARE_TEXT(dataset.names("Smiling"), "000002.jpg");
        COMPARE_TEXT(dataset.names("not Smiling"), "000001.jpg");
        COMPARE_TEXT(dataset.names("missing(Smiling)"), "000003.jpg");
        COMPARE_TEXT(dataset.names("identity = 7"), "000001.jpg 000003.jpg");
        COMPARE_TEXT(dataset.faults(), "identity-leak list-incomplete");
    }

    void readsTheKaggleLayout()
    {
        put("list_eval_partition.csv", "image_id,partition\r\n000001.jpg,1\r\n");
        put("list_attr_celeba.csv", ",Smiling,Male\r\n000001.jpg,1,-1\r\n");
        putImage("img_align_celeba/img_align_celeba/000001.jpg", {178, 218});
        COMPARE_TEXT(Loaded(at()).names("split = val and Smiling and not Male and has_image"), "000001.jpg");
    }

    void reportsABadRowWithItsLine()
    {
        put("list_attr_celeba.txt", "3\nSmiling Male\n000001.jpg 1 1\n000002.jpg 1\n000003.jpg -1 -1\n");
        const Loaded dataset(at());
        VERIFY_HAS(dataset.messages("record-invalid"), "line 4");
        COMPARE_TEXT(dataset.names("not missing(Male)"), "000001.jpg 000003.jpg");
    }
};

REGISTER_SUITE(CelebaTest)

} // namespace proofsheet::test

#include "CelebaTest.moc"

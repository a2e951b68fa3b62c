#include "tests/support/harness/Datasets.h"

namespace proofsheet::test {

class WiderFaceTest : public Suite {
    Q_OBJECT

private slots:
    void readsTheAttributesInTheirOwnOrder()
    {
        put("wider_face_split/wider_face_val_bbx_gt.txt",
            "0--A/a.jpg\n1\n1 2 30 40 2 0 0 0 2 1 \n0--A/b.jpg\n1\n1 2 30 40 0 1 0 1 0 0\n");
        put("wider_face_split/wider_face_test_filelist.txt", "0--A/c.jpg\n");
        putImage("WIDER_val/images/0--A/a.jpg");
        const Loaded dataset(at());
        COMPARE_TEXT(dataset.outline(),
                     "0--A/a.jpg val: face 1,2,30,40 | 0--A/b.jpg val: face 1,2,30,40 | 0--A/c.jpg test");
        COMPARE_TEXT(dataset.names("blur = 2 and occlusion = 2 and pose = 1 and invalid = 0 and has_image"),
                     "0--A/a.jpg");
        COMPARE_TEXT(dataset.names("invalid = 1 and expression = 1"), "0--A/b.jpg");
    }

    void takesNoFaceFromAFillerRow()
    {
        put("wider_face_train_bbx_gt.txt",
            "a.jpg\n0\n0 0 0 0 0 0 0 0 0 0\nb.jpg\n0\nc.jpg\n3\n1 2 30 40 0 0 0 0 0 0\n");
        const Loaded dataset(at());
        COMPARE_TEXT(dataset.outline(), "a.jpg train | b.jpg train | c.jpg train: face 1,2,30,40");
        VERIFY_HAS(dataset.messages("record-invalid"), "declares 3 faces but has 1");
    }

    void readsRetinaFaceLandmarks()
    {
        put("train/label.txt", "# 0--A/a.jpg\n1 2 30 40 10 11 0.0 20 11 1.0 -1 -1 -1 12 30 0 19 30 0 0.8\n# "
                               "0--A/b.jpg\n5 5 9 9\n");
        putImage("train/images/0--A/a.jpg");
        const Loaded dataset(at());
        COMPARE_TEXT(dataset.outline(), "0--A/a.jpg train: face 1,2,30,40 | 0--A/b.jpg train: face 5,5,9,9");
        VERIFY_HAS(dataset.everything(), "(10 11 2) (20 11 1) (0 0 0) (12 30 2)");
        must(dataset.exportTo(at("../out")));
        QCOMPARE(Loaded(at("../out")).everything(), dataset.everything());
    }
};

REGISTER_SUITE(WiderFaceTest)

} // namespace proofsheet::test

#include "WiderFaceTest.moc"

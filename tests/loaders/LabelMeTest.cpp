#include "model/images/Encode.h"
#include "tests/support/harness/Datasets.h"

namespace proofsheet::test {

class LabelMeTest : public Suite {
    Q_OBJECT

private slots:
    void readsEveryShapeType()
    {
        QImage patch(3, 2, QImage::Format_Grayscale8);
        patch.fill(255);
        putImage("a.jpg");
        put("a.json",
            QByteArray("{\"imagePath\":\"..\\\\gone\\\\a.jpg\",\"imageData\":null,\"imageWidth\":100,"
                       "\"imageHeight\":80,\"flags\":{\"night\":true},\"shapes\":["
                       "{\"label\":\"old\",\"points\":[[1,1],[11,1],[11,11]]},"
                       "{\"label\":\"rect\",\"shape_type\":\"rectangle\",\"points\":[[30,40],[10,20]],"
                       "\"flags\":{\"hard\":true}},"
                       "{\"label\":\"circle\",\"shape_type\":\"circle\",\"points\":[[50,40],[53,44]]},"
                       "{\"label\":\"line\",\"shape_type\":\"linestrip\",\"points\":[[1,2],[5,9],[9,2]]},"
                       "{\"label\":\"dot\",\"shape_type\":\"point\",\"points\":[[7,8]]},"
                       "{\"label\":\"pair\",\"group_id\":1,\"shape_type\":\"polygon\",\"points\":[[0,0],[4,0]"
                       ",[4,4]]},"
                       "{\"label\":\"pair\",\"group_id\":1,\"shape_type\":\"polygon\",\"points\":[[20,20],["
                       "24,20],[24,24]]},"
                       "{\"label\":\"mask\",\"shape_type\":\"mask\",\"points\":[[60,10],[62,11]],\"mask\":\""
                       + must(encodePng(patch)).toBase64() + "\"}]}"));
        const Loaded dataset(at());
        COMPARE_TEXT(dataset.outline().section(u": "_s, 1),
                     "old 1,1,10,10; rect 10,20,20,20; circle 45,35,10,10; line -; dot -; pair "
                     "0,0,24,24; mask 60,10,3,2");
        QCOMPARE(dataset.select(u"night and hard and has_image"_s).objects, std::vector<Row>{1});
        QCOMPARE(dataset.scene(0).objects[6].shape.mask->area(), 6);
        must(dataset.exportTo(at("../out")));
        QCOMPARE(Loaded(at("../out")).everything().section(u": "_s, 1),
                 dataset.everything().section(u": "_s, 1));
    }

    void namesTheLineOfABrokenFile()
    {
        VERIFY_HAS(errorOf(tryOpen(
                       put("a.json", "{\"shapes\": [],\n\"imageWidth\": x,\n\"imagePath\": \"a.png\"}"))),
                   "line 2");
    }

    void prefersTheEmbeddedImage()
    {
        const QByteArray embedded = contentOf(putImage("../inner.png", {40, 30})).toBase64();
        putImage("a.png");
        put("a.json",
            QByteArray(R"({"shapes":[],"imagePath":"a.png","imageData":"DATA"})").replace("DATA", embedded));
        QCOMPARE(Loaded(at()).scene(0).pixels.size(), QSize(40, 30));
    }
};

REGISTER_SUITE(LabelMeTest)

} // namespace proofsheet::test

#include "LabelMeTest.moc"

#include "model/images/Encode.h"
#include "tests/support/harness/Datasets.h"

#include <QBuffer>
#include <QImageWriter>
#include <turbojpeg.h>

namespace proofsheet::test {

class ImagesTest : public Suite {
    Q_OBJECT

    static bool isNear(QRgb actual, QRgb expected)
    {
        return std::max({std::abs(qRed(actual) - qRed(expected)), std::abs(qGreen(actual) - qGreen(expected)),
                         std::abs(qBlue(actual) - qBlue(expected))})
               <= 3;
    }

private slots:
    void decodesByContent()
    {
        for (const QImage::Format format :
             {QImage::Format_RGB32, QImage::Format_Grayscale8, QImage::Format_Grayscale16,
              QImage::Format_RGBX64, QImage::Format_Indexed8, QImage::Format_ARGB32}) {
            for (const char* type : {"png", "bmp", "jpeg"}) {
                QImage picture(40, 30, QImage::Format_RGB32);
                picture.fill(qRgb(120, 120, 120));
                QBuffer file;
                QImageWriter writer(&file, type);
                writer.setProgressiveScanWrite(true);
                QVERIFY(writer.write(picture.convertedTo(format)));
                const Picture decoded = must(decodeImage(file.data()));
                COMPARE_TEXT(decoded.header.type.constData(), type);
                QVERIFY2(isNear(decoded.pixels.pixel(9, 9), qRgb(120, 120, 120)), type);
            }
        }
    }

    void decodesCmyk()
    {
        const std::vector<uchar> red = [] {
            std::vector<uchar> pixels;
            for (int pixel = 0; pixel < 64; ++pixel)
                pixels.insert(pixels.end(), {255, 0, 0, 255});
            return pixels;
        }();
        tjhandle encoder = tjInitCompress();
        uchar* bytes = nullptr;
        unsigned long size = 0;
        tjCompress2(encoder, red.data(), 8, 0, 8, TJPF_CMYK, &bytes, &size, TJSAMP_444, 100, 0);
        const QByteArray file(reinterpret_cast<char*>(bytes), qsizetype(size));
        tjFree(bytes);
        tjDestroy(encoder);
        QVERIFY(isNear(must(decodeImage(file)).pixels.pixel(4, 4), qRgb(255, 0, 0)));
    }

    void showsWhatDecodesOfACutJpeg()
    {
        const QByteArray whole = contentOf(putImage("a.jpg", {320, 240}));
        const Picture part = must(decodeImage(whole.left(whole.size() / 2)));
        QVERIFY(!part.damage.isEmpty());
        QCOMPARE(part.pixels.pixel(9, 9), must(decodeImage(whole)).pixels.pixel(9, 9));
    }

    void takesTheFrameThatMatchesTheDeclaredSize()
    {
        const QByteArray turned = withOrientation(contentOf(putImage("a.jpg")), 6);
        QCOMPARE(must(decodeImage(turned, {.declaredSize = {100, 80}})).size, QSize(100, 80));
        QCOMPARE(must(decodeImage(turned, {.declaredSize = {80, 100}})).pixels.size(), QSize(80, 100));
        QCOMPARE(must(decodeImage(turned)).size, QSize(80, 100));
        QCOMPARE(must(decodeImage(turned, {.frame = {.isSwitched = true}})).size, QSize(100, 80));
    }

    void keepsTheAnnotationsOfAnUnreadableImage()
    {
        put("a.jpg", "<html>Not found</html>");
        const Loaded dataset(
            put("labels.json", cocoWith(R"({"id":1,"image_id":1,"category_id":1,"bbox":[1,2,30,40]})")));
        VERIFY_HAS(dataset.scene(0).imageProblem->message, "web page");
        QCOMPARE(dataset.scene(0).objects.size(), 1U);
        QCOMPARE(dataset.scene(1).imageProblem->code, Error::Code::Missing);
    }
};

REGISTER_SUITE(ImagesTest)

} // namespace proofsheet::test

#include "ImagesTest.moc"

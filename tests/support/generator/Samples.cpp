#include "tests/support/generator/Samples.h"

#include "loaders/voc/VocPalette.h"
#include "tests/support/generator/Faces.h"
#include "tests/support/generator/Files.h"
#include "tests/support/generator/Park.h"

namespace proofsheet::generator {
namespace {

QString vocObject(const ParkObject& object, QSize size)
{
    const QRect box = object.bounds().toAlignedRect() & QRect({}, size);
    const bool isTruncated = box.left() == 0 || box.right() == size.width() - 1;
    return phrase("\t<object>\n\t\t<name>%1</name>\n\t\t<pose>%2</pose>\n\t\t<truncated>%3</"
                  "truncated>\n\t\t<difficult>%4</difficult>\n"
                  "\t\t<bndbox>\n\t\t\t<xmin>%5</xmin>\n\t\t\t<ymin>%6</ymin>\n\t\t\t<xmax>%7</"
                  "xmax>\n\t\t\t<ymax>%8</ymax>\n\t\t</bndbox>\n\t</object>\n",
                  parkClassNames[object.category], object.category == Person ? "Frontal" : "Unspecified",
                  int(isTruncated), int(box.height() < 30), box.left() + 1, box.top() + 1, box.right() + 1,
                  box.bottom() + 1);
}

QString landmarkRow(const std::array<QPoint, 5>& landmarks, const QTransform& frame)
{
    QString row;
    for (const QPoint point : landmarks)
        row += u" %1 %2"_s.arg(frame.map(point).x(), 3).arg(frame.map(point).y(), 3);
    return row;
}

} // namespace

void writeVocSample(const QString& folder, int images)
{
    const QSize size(500, 375);
    // Their numbers among VOC's twenty, which the class masks use.
    const std::map<ParkClass, uint> vocClasses{{Car, 7}, {Dog, 12}, {Person, 15}};
    std::map<QString, QString> lists;
    for (int image = 0; image < images; ++image) {
        const Park park = drawPark(1000 + image, size);
        const QString stem = padded(image + 1, 6);
        QImage classMask(size, QImage::Format_Indexed8);
        classMask.setColorTable(voc::palette());
        classMask.fill(0);
        QImage objectMask = classMask;
        QString objects;
        for (uint number = 0; const ParkObject& object : park.objects) {
            if (!vocClasses.contains(object.category))
                continue;
            objects += vocObject(object, size);
            ++number;
            Mask::fromPolygons(size, object.polygons).forEachStretch([&](int x, int top, int bottom) {
                for (int y = top; y < bottom; ++y) {
                    classMask.setPixel(x, y, vocClasses.at(object.category));
                    objectMask.setPixel(x, y, number);
                }
            });
        }
        put(phrase("%1/Annotations/%2.xml", folder, stem),
            phrase("<annotation>\n\t<folder>parks</folder>\n\t<filename>%1.jpg</"
                   "filename>\n\t<size>\n\t\t<width>%2</width>\n\t\t<height>%3</height>\n"
                   "\t\t<depth>3</depth>\n\t</size>\n\t<segmented>1</segmented>\n%4</annotation>\n",
                   stem, size.width(), size.height(), objects)
                .toUtf8());
        put(phrase("%1/JPEGImages/%2.jpg", folder, stem), park.picture);
        put(phrase("%1/SegmentationClass/%2.png", folder, stem), classMask);
        put(phrase("%1/SegmentationObject/%2.png", folder, stem), objectMask);
        const QString split = toText(std::array{"train", "train", "val", "test"}[image % 4]);
        lists[split] += stem + u'\n';
        if (split != "test"_L1)
            lists[u"trainval"_s] += stem + u'\n';
    }
    for (const auto& [split, stems] : lists)
        put(phrase("%1/ImageSets/Main/%2.txt", folder, split), stems.toUtf8());
}

void writeCelebaSample(const QString& folder, int images, Faults faults)
{
    const QString count = QString::number(images) + u'\n';
    const QString points =
        u"lefteye_x lefteye_y righteye_x righteye_y nose_x nose_y leftmouth_x leftmouth_y rightmouth_x rightmouth_y\n"_s;
    QString partition;
    QString identities;
    QString attributes = count + faceAttributeNames().join(u' ') + u" \n"_s;
    QString boxes = count + u"image_id x_1 y_1 width height\n"_s;
    QString wild = count + points;
    QString aligned = count + points;
    for (int image = 0; image < images; ++image) {
        const QString name = padded(image + 1, 6) + u".jpg"_s;
        const int split = image * 6 / images < 4 ? 0 : image * 6 / images - 3;
        const int identity = split * 100 + image % (split == 0 ? 16 : 5) + 1;
        Face face = drawFace(identity, image);
        if (faults == Faults::Planted && image == 6)
            face.attributes += {u"Bald"_s, u"Bangs"_s};
        if (faults == Faults::Planted && image == 17)
            std::swap(face.landmarks[0], face.landmarks[1]);
        put(phrase("%1/Img/img_align_celeba/%2", folder, name), face.picture, 86);

        partition += phrase("%1 %2\n", name, split);
        identities += phrase("%1 %2\n", name, identity);
        attributes += name;
        for (const QString& attribute : faceAttributeNames())
            attributes += face.attributes.contains(attribute) ? "  1"_L1 : " -1"_L1;
        attributes += u'\n';
        // The larger photo that the face would have been cut from.
        const QTransform inTheWild = QTransform::fromTranslate(40 + image % 90, 25 + image % 40).scale(2, 2);
        const QRect box = inTheWild.mapRect(face.box);
        boxes += phrase("%1 %2 %3 %4 %5\n", name, box.x(), box.y(), box.width(), box.height());
        wild += name + landmarkRow(face.landmarks, inTheWild) + u'\n';
        aligned += name + landmarkRow(face.landmarks, {}) + u'\n';
    }
    for (const auto& [name, text] : {std::pair("Eval/list_eval_partition", partition),
                                     {"Anno/identity_CelebA", identities},
                                     {"Anno/list_attr_celeba", attributes},
                                     {"Anno/list_bbox_celeba", boxes},
                                     {"Anno/list_landmarks_celeba", wild},
                                     {"Anno/list_landmarks_align_celeba", aligned}})
        put(phrase("%1/%2.txt", folder, name), text.toUtf8());
}

void writeBundledSamples(const QString& folder)
{
    constexpr int scenes = 42;
    writeCocoSample(folder + u"/coco"_s, scenes, Faults::Planted);
    writeSamplePredictions(folder + u"/coco-predictions.json"_s, scenes);
    writeVocSample(folder + u"/voc"_s, 12);
    writeCelebaSample(folder + u"/celeba"_s, 60, Faults::Planted);
}

} // namespace proofsheet::generator

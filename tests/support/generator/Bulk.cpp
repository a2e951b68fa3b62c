#include "tests/support/generator/Bulk.h"

#include "model/base/Parallel.h"
#include "model/base/Random.h"
#include "tests/support/generator/Faces.h"
#include "tests/support/generator/Files.h"
#include "tests/support/generator/Park.h"

#include <QDir>
#include <filesystem>

namespace proofsheet::generator {
namespace {

QByteArray numbers(std::initializer_list<int> values, int width = 0)
{
    QByteArray text;
    for (const int value : values)
        text += ' ' + QByteArray::number(value).rightJustified(width);
    return text;
}

} // namespace

void linkPhotos(qint64 count, int photos, QSize size, const std::function<QString(qint64)>& pathOf)
{
    parallelFor(std::min<qint64>(count, photos),
                [&](size_t photo) { put(pathOf(qint64(photo)), photoLike(photo, size), 93); });
    for (qint64 image = photos; image < count; ++image) {
        const std::filesystem::path path = pathOf(image).toStdString();
        std::filesystem::create_directories(path.parent_path());
        std::filesystem::create_hard_link(pathOf(image % photos).toStdString(), path);
    }
}

void writeBulkCeleba(const QString& folder, qint64 rows)
{
    Random random(1);
    const QByteArray count = QByteArray::number(rows) + '\n';
    QByteArray partition;
    QByteArray identities;
    QByteArray attributes = count + faceAttributeNames().join(u' ').toUtf8() + " \n";
    QByteArray boxes = count + "image_id x_1 y_1 width height\n";
    QByteArray landmarks = count
                           + "lefteye_x lefteye_y righteye_x righteye_y nose_x nose_y leftmouth_x "
                             "leftmouth_y rightmouth_x rightmouth_y\n";
    const auto near = [&random](int value) { return value + random.between(-3, 3); };
    for (qint64 row = 0; row < rows; ++row) {
        const QByteArray name = padded(row + 1, 6).toUtf8() + ".jpg";
        const int split = std::max(0, int(row * 10 / rows) - 7);
        partition += name + numbers({split}) + '\n';
        identities += name + numbers({random.between(0, int(rows / 60)) * 3 + split + 1}) + '\n';
        attributes += name;
        for (int attribute = 0; attribute < 40; ++attribute)
            attributes += random.chance(attribute == 31      ? 0.48
                                        : attribute % 4 == 0 ? 0.03
                                                             : 0.2)
                              ? "  1"
                              : " -1";
        attributes += '\n';
        boxes += name + numbers({near(95), near(71), near(226), near(313)}, 4) + '\n';
        landmarks += name
                     + numbers({near(69), near(109), near(106), near(113), near(87), near(142), near(73),
                                near(152), near(108), near(154)},
                               4)
                     + '\n';
    }
    for (const auto& [name, text] : {std::pair("list_eval_partition", partition),
                                     {"identity_CelebA", identities},
                                     {"list_attr_celeba", attributes},
                                     {"list_bbox_celeba", boxes},
                                     {"list_landmarks_align_celeba", landmarks}})
        put(phrase("%1/celeba/%2.txt", folder, name), text);
    linkPhotos(rows, 64, {178, 218}, [&](qint64 row) {
        return phrase("%1/celeba/img_align_celeba/%2.jpg", folder, padded(row + 1, 6));
    });
}

void writeBulkVoc(const QString& folder, qint64 files)
{
    Random random(2);
    QByteArray list;
    for (qint64 file = 0; file < files; ++file) {
        const QString stem = u"2012_"_s + padded(file, 6);
        QString xml =
            phrase("<annotation>\n\t<folder>VOC2012</folder>\n\t<filename>%1.jpg</"
                   "filename>\n\t<source>\n\t\t<database>Generated</database>\n"
                   "\t\t<annotation>Generated</annotation>\n\t\t<image>none</image>\n\t</"
                   "source>\n\t<size>\n\t\t<width>500</width>\n"
                   "\t\t<height>375</height>\n\t\t<depth>3</depth>\n\t</size>\n\t<segmented>0</segmented>\n",
                   stem);
        for (int object = random.chance(0.5) ? 1 : random.between(2, 5); object > 0; --object) {
            const std::array draws{random.between(0, 19), random.between(1, 200), random.between(1, 150),
                                   random.between(220, 500), random.between(170, 375)};
            xml += phrase("\t<object>\n\t\t<name>kind%1</name>\n\t\t<pose>Unspecified</"
                          "pose>\n\t\t<truncated>0</truncated>\n\t\t<occluded>0</occluded>\n"
                          "\t\t<bndbox>\n\t\t\t<xmin>%2</xmin>\n\t\t\t<ymin>%3</ymin>\n\t\t\t<xmax>%4</"
                          "xmax>\n\t\t\t<ymax>%5</ymax>\n\t\t</bndbox>\n"
                          "\t\t<difficult>0</difficult>\n\t</object>\n",
                          draws[0], draws[1], draws[2], draws[3], draws[4]);
        }
        put(phrase("%1/VOCdevkit/VOC2012/Annotations/%2.xml", folder, stem),
            xml.toUtf8().append("</annotation>\n"));
        list += stem.toUtf8() + '\n';
    }
    put(folder + u"/VOCdevkit/VOC2012/ImageSets/Main/train.txt"_s, list);
    linkPhotos(files, 64, {500, 375}, [&](qint64 file) {
        return phrase("%1/VOCdevkit/VOC2012/JPEGImages/2012_%2.jpg", folder, padded(file, 6));
    });
}

void writeBulkYolo(const QString& folder, qint64 files)
{
    Random random(3);
    put(folder + u"/data.yaml"_s, "train: images/train\nnc: 80\n");
    for (qint64 file = 0; file < files; ++file) {
        QByteArray rows;
        for (int object = random.between(1, 13); object > 0; --object) {
            rows += QByteArray::number(random.between(0, 79));
            for (const double least : {0.3, 0.3, 0.05, 0.05})
                rows += ' ' + QByteArray::number(least + random.uniform(0, 0.4), 'f', 6);
            rows += '\n';
        }
        put(phrase("%1/labels/train/%2.txt", folder, padded(file, 12)), rows);
    }
    linkPhotos(files, 64, {640, 480},
               [&](qint64 file) { return phrase("%1/images/train/%2.jpg", folder, padded(file, 12)); });
}

void writeBulkWiderFace(const QString& folder, qint64 images)
{
    Random random(4);
    const auto nameOf = [](qint64 image) {
        return u"%1--Event/%1_Event_%2.jpg"_s.arg(image % 61).arg(image);
    };
    QByteArray text;
    for (qint64 image = 0; image < images; ++image) {
        const int faces = random.chance(0.1) ? random.between(20, 135) : random.between(1, 9);
        text += nameOf(image).toUtf8() + '\n' + QByteArray::number(faces) + '\n';
        for (int face = 0; face < faces; ++face)
            text += numbers({random.between(0, 900), random.between(0, 600), random.between(8, 90),
                             random.between(8, 90), random.between(0, 2), 0, 0, 0, random.between(0, 2), 0})
                        .mid(1)
                    + " \n";
    }
    put(folder + u"/wider_face_split/wider_face_train_bbx_gt.txt"_s, text);
    linkPhotos(images, 61, {1024, 700},
               [&](qint64 image) { return phrase("%1/WIDER_train/images/%2", folder, nameOf(image)); });
}

void writeBulkImageFolder(const QString& folder, qint64 images)
{
    linkPhotos(images, 200, {48, 48}, [&](qint64 image) {
        return phrase("%1/kind%2/%3.jpg", folder, padded(image % 200, 3), padded(image, 7));
    });
}

void writeBulkTable(const QString& file, qint64 rows)
{
    Random random(5);
    QByteArray text = "id,y";
    for (int column = 0; column < 28; ++column)
        text += ",x" + QByteArray::number(column);
    for (qint64 row = 0; row < rows; ++row) {
        text += '\n' + QByteArray::number(row) + (random.chance(0.4) ? ",1" : ",0");
        for (int column = 0; column < 28; ++column)
            text += ',' + QByteArray::number(random.uniform(-3, 3), 'f', 6);
    }
    put(file, text.append('\n'));
}

} // namespace proofsheet::generator

#include "model/checks/Findings.h"
#include "tests/support/generator/Park.h"
#include "tests/support/generator/Samples.h"
#include "tests/support/harness/Datasets.h"

#include <QPainter>
#include <nlohmann/json.hpp>

namespace proofsheet::test {

using Plant = std::function<void(nlohmann::json&)>;

/// Each fault is planted in sound data, and exactly it has to be found.
class ChecksTest : public Suite {
    Q_OBJECT

    QString allFound(Needs more = {}) const
    {
        const Loaded dataset(at("set"), {}, more);
        QStringList ids;
        for (const Findings::GroupPtr& group : dataset.snapshot.findings->groups())
            ids.append(phrase("%1 %2", group->check->id, group->findings.size()));
        return ids.join(u", ");
    }

    /// Forty images in two splits, each with a cat and a dog.
    void putSoundSet(const Plant& plant = {})
    {
        for (const int first : {0, 20}) {
            nlohmann::json file{
                {"categories",
                 {{{"id", 1}, {"name", "cat"}, {"keypoints", {"nose"}}}, {{"id", 2}, {"name", "dog"}}}}};
            for (int image = first + 1; image <= first + 20; ++image) {
                file["images"].push_back({{"id", image},
                                          {"file_name", std::to_string(image) + ".jpg"},
                                          {"width", 320},
                                          {"height", 240}});
                file["annotations"].push_back({{"id", image},
                                               {"image_id", image},
                                               {"category_id", 1},
                                               {"bbox", {10, 10, 40, 40}},
                                               {"area", 800},
                                               {"segmentation", {{10, 10, 50, 10, 50, 50}}},
                                               {"keypoints", {30, 20, 2}}});
                file["annotations"].push_back({{"id", 100 + image},
                                               {"image_id", image},
                                               {"category_id", 2},
                                               {"bbox", {200 + image, 150, 40, 50}}});
                put(phrase("set/images/%1.jpg", image), pictureOf(image));
            }
            if (first == 0 && plant)
                plant(file);
            put(first == 0 ? "set/annotations/instances_train.json" : "set/annotations/instances_val.json",
                file.dump());
        }
    }

    static QImage pictureOf(int image)
    {
        static QHash<int, QImage> drawn;
        if (!drawn.contains(image))
            drawn[image] = generator::drawPark(image, {320, 240}).picture;
        return drawn[image];
    }

private slots:
    void annotationFaults_data()
    {
        using Json = nlohmann::json;
        QTest::addColumn<Plant>("plant");
        const auto row = [](const char* expected, const Plant& plant) { QTest::newRow(expected) << plant; };
        const auto set = [](const char* pointer, const char* value) {
            return [=](Json& file) { file[Json::json_pointer(pointer)] = Json::parse(value); };
        };
        const auto add = [](const char* text) {
            return [=](Json& file) { file["annotations"].push_back(Json::parse(text)); };
        };
        row("", {});
        row("record-invalid 1", add("17"));
        row("id-duplicate 1", set("/annotations/0/id", "2"));
        row("id-zero 1", set("/annotations/0/id", "0"));
        row("reference-unknown 1", set("/annotations/0/image_id", "999"));
        row("image-missing 1", set("/images/0/file_name", "\"gone.jpg\""));
        row("image-unannotated 1", [](Json& file) {
            file["annotations"].erase(file["annotations"].begin(), file["annotations"].begin() + 2);
        });
        row("class-unused 1", set("/categories/2", R"({"id":3,"name":"eel"})"));
        row("class-similar 1, class-unused 1", set("/categories/2", R"({"id":3,"name":"Dog "})"));
        row("class-rare 1, class-absent-from-split 1", [=](Json& file) {
            set("/categories/2", R"({"id":3,"name":"eel"})")(file),
                set("/annotations/1/category_id", "3")(file);
        });
        row("box-empty 1", set("/annotations/1/bbox/2", "-4"));
        row("box-outside 1", set("/annotations/1/bbox/0", "290"));
        row("box-tiny 1, box-outlier 1", set("/annotations/1/bbox", "[200,150,1,1]"));
        row("box-aspect 1", set("/annotations/1/bbox", "[10,150,300,8]"));
        row("box-duplicate 1", add(R"({"id":900,"image_id":1,"category_id":2,"bbox":[201,150,40,50]})"));
        row("box-conflict 1", add(R"({"id":900,"image_id":1,"category_id":2,"bbox":[10,10,40,40]})"));
        row("box-outlier 1", set("/annotations/1/bbox", "[10,10,300,220]"));
        row("polygon-invalid 1", set("/annotations/0/segmentation", "[[10,10,50,10,50]]"));
        row("mask-invalid 1", set("/annotations/0/segmentation", R"({"size":[240,320],"counts":[3,4]})"));
        row("mask-box-mismatch 1", set("/annotations/0/bbox/0", "70"));
        row("area-mismatch 1", set("/annotations/0/area", "80"));
        row("keypoint-count 1", set("/annotations/0/keypoints", "[30,20,2,31,21,2]"));
        row("keypoint-outside 1", set("/annotations/0/keypoints/0", "400"));
        row("split-overlap 1", set("/images/0/file_name", "\"21.jpg\""));
        for (const bool isFractional : {false, true}) {
            QTest::addRow("box-convention 1%s", isFractional ? " " : "") << Plant([isFractional](Json& file) {
                for (Json& annotation : file["annotations"]) {
                    const std::vector<double> box = annotation["bbox"];
                    annotation["bbox"] = isFractional
                                             ? Json{box[0] / 320, box[1] / 240, box[2] / 320, box[3] / 240}
                                             : Json{box[0], box[1], box[0] + box[2], box[1] + box[3]};
                }
            });
        }
    }

    void annotationFaults()
    {
        QFETCH(Plant, plant);
        putSoundSet(plant);
        QCOMPARE(allFound(), toText(QTest::currentDataTag()).trimmed());
    }

    void pixelFaults_data()
    {
        QTest::addColumn<QByteArray>("file");
        const auto row = [this](const char* expected, const QImage& picture, const char* name = "x.jpg",
                                int quality = 82) {
            generator::put(at(name), picture, quality);
            QTest::newRow(expected) << contentOf(at(name));
        };
        const auto veiled = [](const QColor& veil) {
            QImage picture = pictureOf(1);
            QPainter(&picture).fillRect(picture.rect(), veil);
            return picture;
        };
        init();
        row("", pictureOf(1));
        QTest::newRow("image-corrupt 1") << contentOf(at("x.jpg")).chopped(1500);
        QTest::newRow("image-orientation 1") << withOrientation(contentOf(at("x.jpg")), 3);
        row("image-size-mismatch 1", pictureOf(1).copy(0, 0, 300, 240));
        row("image-type-mismatch 1", pictureOf(1), "x.png");
        row("image-dark 1", veiled({0, 0, 0, 228}));
        row("image-bright 1", veiled({255, 255, 255, 215}));
        row("image-blank 1", veiled(Qt::gray));
        row("image-blurry 1", pictureOf(1)
                                  .scaled(24, 18, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                                  .scaled(320, 240, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        row("image-duplicate 1", pictureOf(2));
        row("image-near-duplicate 1", pictureOf(2), "x.jpg", 45);
        row("split-leak 1, image-near-duplicate 1",
            pictureOf(30)
                .scaled(240, 180, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                .scaled(320, 240, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    }

    void pixelFaults()
    {
        QFETCH(QByteArray, file);
        putSoundSet();
        put("set/images/1.jpg", file);
        COMPARE_TEXT(allFound(Need::Measures), QTest::currentDataTag());
        // The second scan comes from the cache.
        COMPARE_TEXT(allFound(Need::Measures), QTest::currentDataTag());
    }

    void faceFaults()
    {
        generator::writeCelebaSample(at("set"), 24, generator::Faults::None);
        COMPARE_TEXT(allFound(), "");
        generator::writeCelebaSample(at("set"), 24, generator::Faults::Planted);
        const Loaded faces(at("set"));
        COMPARE_TEXT(faces.faults(), "attribute-conflict landmark-order");
        COMPARE_TEXT(faces.names("finding in (attribute-conflict, landmark-order)"), "000007.jpg 000018.jpg");
    }

    void aChangedImageIsMeasuredAgain()
    {
        putSoundSet();
        COMPARE_TEXT(allFound(Need::Measures), "");
        put("set/images/1.jpg", pictureOf(2));
        COMPARE_TEXT(allFound(Need::Measures), "image-duplicate 1");
    }

    void theBundledSamplesAreWhatTheGeneratorDraws()
    {
        generator::writeBundledSamples(at());
        QCOMPARE(filesBelow(at()), filesBelow(samplePath("")));
        COMPARE_TEXT(Loaded(samplePath("coco"), {}, Need::Measures).faults(),
                     "box-duplicate box-empty box-outside image-dark image-near-duplicate mask-box-mismatch "
                     "split-leak");
        COMPARE_TEXT(Loaded(samplePath("voc"), {}, Need::Measures).faults(), "");
    }
};

REGISTER_SUITE(ChecksTest)

} // namespace proofsheet::test

#include "ChecksTest.moc"

#include "model/transforms/ChannelMoments.h"
#include "model/transforms/LabelCost.h"
#include "model/transforms/PipelineFile.h"
#include "model/transforms/Tensor.h"
#include "tests/support/harness/Datasets.h"

#include <QPainter>

namespace proofsheet::test {
namespace {

Result<Scene> transformed(const Scene& scene, const QString& steps, quint64 seed = 0)
{
    Dataset dataset{.categories = {{u"thing"_s, 1, {u"left_eye"_s, u"right_eye"_s}}}};
    dataset.samples.append({"a.jpg"});
    return Pipeline::parse(steps).and_then([&](const Pipeline& pipeline) {
        return transformScene(scene, {pipeline, seed}, dataset, {.wantsTensor = true});
    });
}

Scene blankScene(QSize size)
{
    Scene scene{0, size, QImage(size, QImage::Format_RGB32)};
    scene.pixels.fill(Qt::black);
    return scene;
}

/// The first channel of a one-row image after the steps.
std::vector<float> rowAfter(const std::vector<int>& levels, const char* steps)
{
    Scene scene = blankScene({int(levels.size()), 1});
    for (int x = 0; const int level : levels)
        scene.pixels.setPixel(x++, 0, qRgb(level, level, level));
    const std::shared_ptr<const Tensor> tensor = must(transformed(scene, toText(steps))).tensor;
    return {tensor->values.begin(), tensor->values.begin() + tensor->size.width()};
}

} // namespace

class TransformTest : public Suite {
    Q_OBJECT

private slots:
    void sidesAreKnownInEverySpelling()
    {
        const QStringList names =
            u"nose LShoulder RShoulder eyeL eyeR hand_l_tip hand_r_tip lefteye righteye lip"_s.split(u' ');
        QCOMPARE(mirroredKeypoints({.keypointNames = names}), (std::vector{0, 2, 1, 4, 3, 6, 5, 8, 7, 9}));
    }

    void resizesAsPillowDoes()
    {
        QCOMPARE(rowAfter({0, 70, 140, 210}, "resize(width=2, height=1)"), (std::vector<float>{50, 160}));
        QCOMPARE(rowAfter({0, 70, 140, 210}, "resize(width=2, height=1, interpolation=cv_linear)"),
                 (std::vector<float>{35, 175}));
        QCOMPARE(rowAfter({0, 70, 140, 210}, "resize(width=2, height=1, interpolation=nearest)"),
                 (std::vector<float>{70, 210}));
        QCOMPARE(must(transformed(blankScene({178, 218}), u"scale(64)"_s)).size, QSize(64, 78));
        QCOMPARE(must(transformed(blankScene({640, 427}), u"resize(800, max_size=1000)"_s)).size,
                 QSize(1000, 667));
    }

    void cropsTheCentreWithHalvesToEven()
    {
        for (const auto& [spare, offset] : {std::pair(1, 0), {3, 2}, {5, 2}, {7, 4}}) {
            std::vector<int> levels(1 + spare);
            std::iota(levels.begin(), levels.end(), 0);
            QCOMPARE(rowAfter(levels, "center_crop(1)").front(), float(offset));
        }
        QCOMPARE(rowAfter({9}, "center_crop(width=4, height=1)"), (std::vector<float>{0, 0, 9, 0}));
    }

    void makesTensors()
    {
        QCOMPARE(rowAfter({51, 255}, "to_tensor"), (std::vector<float>{0.2F, 1}));
        QCOMPARE(rowAfter({51, 255}, "to_tensor(divide=false), normalize(mean=1, std=2)"),
                 (std::vector<float>{25, 127}));
        QVERIFY(must(transformed(blankScene({5, 4}), u"grayscale, to_tensor"_s))
                    .tensor->toNpy()
                    .contains("'shape': (1, 4, 5)"));
        VERIFY_HAS(must(Pipeline::parse(u"to_tensor(divide=false), normalize"_s)).warnings().join(u' '),
                   "255");
    }

    void aMarkedPixelAndItsAnnotationLandTogether()
    {
        const QStringList steps =
            u"resize(90)|resize(width=150, height=70, interpolation=bicubic)|center_crop(71)|crop(x=7, y=-3, "
            u"size=80)|"
            "random_crop(75, padding=9)|random_resized_crop(96, scale=[0.5, 1])|pad(5, "
            "left=11)|letterbox(128)|hflip|vflip|"
            "rotate([-180, 180], expand=true)|rotate([-40, 40], "
            "interpolation=bilinear)|gaussian_blur(3)|grayscale(3)|"
            "affine([-30, 30], translate=0.1, scale=[0.8, 1.3], shear=[-15, 15])"_s.split(u'|');
        QVERIFY(holdsForAllSeeds([&](Random& random) {
            Scene scene = blankScene({101, 83});
            const QRect mark(QPoint{random.between(30, 60), random.between(25, 50)}, QSize(8, 8));
            QPainter(&scene.pixels).fillRect(mark, Qt::white);
            const std::vector polygons{QPolygonF(QRectF(mark))};
            scene.objects = {{.row = 0,
                              .box = Box::from(mark),
                              .shape = {.polygons = polygons,
                                        .keypoints = std::vector(2, Keypoint{QRectF(mark).center(), 2})}},
                             {.row = 1,
                              .box = Box::from(mark),
                              .shape = {.mask = Mask::fromPolygons(scene.size, polygons)}}};
            QStringList chosen;
            for (int count = random.between(1, 4); count > 0; --count)
                chosen.append(steps[random.between(0, int(steps.size()) - 1)]);
            const Scene result = must(transformed(scene, chosen.join(u','), random.next()));

            QPointF centre;
            double weight = 0;
            for (int place = 0; place < pixelCount(result.size); ++place) {
                const QPoint pixel(place % result.size.width(), place / result.size.width());
                const double level = std::max(0, qGray(result.pixels.pixel(pixel)) - 120);
                centre += (pixel + QPointF(0.5, 0.5)) * level;
                weight += level;
            }
            if (result.objects.empty() || result.objects[0].shape.keypoints[0].leftFrame)
                return weight < 135 * 60
                           ? QString()
                           : u"the mark is there without its annotation: "_s + chosen.join(u',');
            const auto isOff = [&](QPointF point) { return QLineF(point, centre / weight).length() > 2.5; };
            const bool isWhole =
                QRectF(QPointF(2, 2), result.size - QSize(4, 4)).contains(result.objects[0].box->rect())
                && weight > 0;
            return isWhole
                           && (isOff(result.objects[0].box->rect().center())
                               || isOff(result.objects[1].shape.mask->bounds().rect().center()))
                       ? chosen.join(u',')
                       : QString();
        }));
    }

    void flipsExchangeLeftAndRight()
    {
        Scene scene = blankScene({100, 80});
        scene.objects = {
            {.row = 0, .box = Box{10, 10, 80, 20}, .shape = {.keypoints = {{{80, 15}, 2}, {{20, 16}, 1}}}}};
        const std::vector<Keypoint> points =
            must(transformed(scene, u"hflip(p=1), crop(width=50, height=80)"_s)).objects[0].shape.keypoints;
        QCOMPARE(points[1].position, QPointF(20, 15));
        QCOMPARE(points[1].visibility, 2);
        QVERIFY(points[0].leftFrame);
    }

    void textAndFilesComeBackTheSame()
    {
        for (const StepType& type : stepTypes()) {
            Pipeline pipeline = must(
                Pipeline::parse(phrase("%1%2(%3)", type.input == StepType::TensorOnly ? "to_tensor, " : "",
                                       type.name, type.example)));
            QCOMPARE(must(Pipeline::parse(pipeline.text())), pipeline);
            pipeline.steps.back().isEnabled = false;
            QCOMPARE(must(pipelineFromJson(pipelineToJson(pipeline))), pipeline);
        }
        const QString code =
            must(Pipeline::parse(u"resize(width=3, height=2), letterbox(64)"_s)).torchvisionCode();
        VERIFY_HAS(code, "v2.Resize((2, 3)");
        VERIFY_HAS(code, "# letterbox");
    }

    void pointsAtBadSteps()
    {
        for (const auto& [text, position] : {std::pair("hflip, rezise(3)", 7),
                                             {"resize(0)", 7},
                                             {"hflip(q=1)", 6},
                                             {"normalize", 0},
                                             {"resize(99999)", 7}})
            QCOMPARE(Pipeline::parse(toText(text)).error().position, position);
        QCOMPARE(transformed(blankScene({1, 100}), u"resize(16000)"_s).error().code, Error::Code::TooLarge);
    }

    void countsTheCostToTheLabels()
    {
        const Loaded dataset(put(
            "labels.json",
            cocoWith(
                R"({"id":1,"image_id":1,"category_id":1,"bbox":[0,0,9,9]},{"id":2,"image_id":1,"category_id":1,"bbox":[40,30,12,12]},
            {"id":3,"image_id":1,"category_id":2,"bbox":[30,20,40,40]},{"id":4,"image_id":1,"category_id":2,"bbox":[70,0,30,80]})")));
        Progress progress;
        const LabelCost cost = must(
            LabelCost::of(*dataset, {must(Pipeline::parse(u"center_crop(60), resize(36)"_s))}, progress));
        QCOMPARE(cost.fates,
                 (std::vector{LabelCost::Removed, LabelCost::Shrunk, LabelCost::Kept, LabelCost::Shrunk}));
        VERIFY_HAS(cost.summarise(*dataset, allRows(4)).sentence(*dataset), "removes 25%");
    }

    void measuresMeanAndDeviation()
    {
        for (const auto& [name, colour] :
             {std::pair("a.png", qRgb(0, 51, 255)), {"b.png", qRgb(255, 51, 0)}}) {
            QImage picture(4, 4, QImage::Format_RGB32);
            picture.fill(colour);
            put(name, picture);
        }
        Progress progress;
        COMPARE_TEXT(must(measureChannels(*Loaded(at()), allRows(2), {}, progress)).normalizeStep(),
                     "normalize(mean=[0.5000, 0.2000, 0.5000], std=[0.5000, 0.0000, 0.5000])");
    }
};

REGISTER_SUITE(TransformTest)

} // namespace proofsheet::test

#include "TransformTest.moc"

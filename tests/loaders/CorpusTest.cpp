#include "model/evaluation/Evaluation.h"
#include "model/files/Path.h"
#include "tests/support/harness/Datasets.h"

#include <nlohmann/json.hpp>

namespace proofsheet::test {

class CorpusTest : public Suite {
    Q_OBJECT

    static nlohmann::json answers(const char* section)
    {
        return nlohmann::json::parse(contentOf(corpusPath(u"answers.json"_s)).toStdString())[section];
    }

private slots:
    void initTestCase() { SKIP_WITHOUT_CORPUS(); }

    void everyFolderOpensOrSaysWhatItIs()
    {
        const QMap<QString, QString> noDatasets{
            {u"coco/tiny-coco-predictions"_s, u"holds a model's results"_s},
            {u"voc/voc2007-imagesets"_s, u"Annotations folder"_s}};
        for (const QString& kind : QDir(corpusPath({})).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            for (const QString& set : QDir(corpusPath(kind)).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
                const QString name = kind + u'/' + set;
                if (noDatasets.contains(name)) {
                    VERIFY_HAS(errorOf(tryOpen(corpusPath(name))), noDatasets[name]);
                    continue;
                }
                const Loaded dataset(corpusPath(name));
                const bool hasNoImages = kind == "csv"_L1 || set == "roidb"_L1 || set == "cocoapi-results"_L1;
                QVERIFY2(dataset->format == kind || kind == "multi"_L1 || kind == "paddle"_L1,
                         qPrintable(name));
                QVERIFY2(dataset.select(u"has_image"_s).samples.empty() == hasNoImages, qPrintable(name));
            }
        }
    }

    void countsAgree()
    {
        const nlohmann::json counts = answers("counts");
        for (const auto& [name, answer] : counts.items()) {
            const Loaded dataset(corpusPath(toText(name)));
            const auto names = allRows(dataset->samples.size());
            const Row first = *std::ranges::find_if(
                names, [&, stem = toText(answer["first_sample"].get<std::string>())](Row sample) {
                    return path::stem(dataset->samples.name.text(sample)) == stem;
                });
            const Row object = dataset->objects.ofSample[first].first;
            const Box& box = dataset->objects.box[object];
            const nlohmann::json& expected = answer["its_first_object"];
            QCOMPARE(phrase("%1 %2 %3 %4 %5 %6", name, dataset->samples.size(), dataset->objects.size(),
                            dataset->categories[dataset->objects.category[object]].name, box.x, box.bottom()),
                     phrase("%1 %2 %3 %4 %5 %6", name, answer["samples"].get<int>(),
                            answer["objects"].get<int>(), expected[0].get<std::string>(),
                            expected[1][0].get<double>(),
                            expected[1][1].get<double>() + expected[1][3].get<double>()));
        }
    }

    void masksCoverPycocotoolsPixels()
    {
        const nlohmann::json masks = answers("mask_pixels_in_annotation_order");
        for (const auto& [name, expected] : masks.items()) {
            const Loaded dataset(corpusPath(toText(name)));
            std::map<qint64, qint64> areaOfId;
            for (const Row sample : rowsUpTo(dataset->samples.size())) {
                for (const SceneObject& object : dataset.scene(sample).objects)
                    areaOfId[dataset->objects.id[object.row]] =
                        object.shape.pixels(dataset->samples.imageSize[sample]).area();
            }
            std::vector<qint64> areas;
            const auto file = nlohmann::json::parse(contentOf(corpusPath(toText(name))).toStdString());
            for (const auto& annotation : file["annotations"])
                areas.push_back(areaOfId[annotation["id"]]);
            QCOMPARE(areas, expected.get<std::vector<qint64>>());
        }
    }

    void evaluationEqualsPycocotools()
    {
        const nlohmann::json cases = answers("cocoeval");
        for (const auto& [results, answer] : cases.items()) {
            Loaded dataset(corpusPath(toText(answer["truth"].get<std::string>())));
            dataset.addPredictions(corpusPath(toText(results)));
            Progress progress;
            const auto kind = IouKind(iouKindNames().indexOf(toText(answer["iou"].get<std::string>())));
            const Evaluation evaluation =
                must(evaluate(dataset.snapshot, allRows(dataset->samples.size()), kind, progress));
            QCOMPARE(evaluation.figures.size(), answer["stats"].size());
            for (size_t figure = 0; figure < evaluation.figures.size(); ++figure)
                QVERIFY2(std::abs(evaluation.figures[figure].value - answer["stats"][figure].get<double>())
                             < 1e-9,
                         qPrintable(phrase("%1 %2", results, figure)));
        }
    }

    void celebaAgrees()
    {
        const nlohmann::json answer = answers("celeba/aligned-32");
        const Loaded dataset(corpusPath(u"celeba/aligned-32"_s));
        for (const auto& [split, count] : answer["splits"].items())
            QCOMPARE(dataset.select(phrase("split = %1", split)).samples.size(), count.get<size_t>());
        for (const auto& [attribute, count] : answer["attribute_true"].items())
            QCOMPARE(dataset.select(toText(attribute)).samples.size(), count.get<size_t>());
        QCOMPARE(dataset.select(u"not missing(Smiling)"_s).samples.size(),
                 answer["attribute_rows"].get<size_t>());
    }

    void formatsOfOneDatasetAgree()
    {
        const auto boxesOf = [](const char* part) {
            const Loaded dataset(corpusPath(u"multi/review-voc100/gts/"_s + toText(part)));
            std::multimap<QString, Box> boxes;
            for (const Row object : rowsUpTo(dataset->objects.size()))
                boxes.emplace(
                    path::stem(dataset->samples.name.text(dataset->objects.sample[object])).toString()
                        + dataset->categories[dataset->objects.category[object]].name,
                    dataset->objects.box[object]);
            return boxes;
        };
        const std::multimap<QString, Box> coco = boxesOf("coco_format_v1");
        for (const char* part : {"pascalvoc_format", "yolo_format"}) {
            const std::multimap<QString, Box> other = boxesOf(part);
            QCOMPARE(other.size(), 273U);
            for (const auto& [key, box] : other) {
                const auto [first, last] = coco.equal_range(key);
                QVERIFY2(std::any_of(first, last,
                                     [mine = box](const auto& entry) {
                                         const Box& theirs = entry.second;
                                         return std::max({std::abs(mine.x - theirs.x),
                                                          std::abs(mine.y - theirs.y),
                                                          std::abs(mine.right() - theirs.right()),
                                                          std::abs(mine.bottom() - theirs.bottom())})
                                                < 1.01;
                                     }),
                         qPrintable(key));
            }
        }
    }

    void picklesOfEveryProtocolAgree()
    {
        const QString first = Loaded(corpusPath(u"paddle/roidb"_s)).everything();
        for (const int reading : {2, 3, 4})
            QCOMPARE(Loaded(corpusPath(u"paddle/roidb"_s), {.reading = reading}).everything(), first);
    }

    void predictionsAreMatchedByNameWhenTheyHaveNames()
    {
        QList<double> scores;
        for (const char* truth : {"coco_format_v1", "coco_format_v2"}) {
            Loaded dataset(corpusPath(u"multi/review-voc100/gts/"_s + toText(truth)));
            dataset.addPredictions(corpusPath(u"multi/review-voc100/dets/coco_format/coco_dets.json"_s));
            scores.append(double(dataset.select(u"match = tp"_s).objects.size()));
        }
        QVERIFY(scores[0] > 200);
        QCOMPARE(scores[0], scores[1]);
    }

    void soundDataRaisesNoErrors()
    {
        const Loaded coco(corpusPath(u"coco/tiny-coco/annotations/instances_val2017.json"_s), {},
                          Need::Measures);
        QCOMPARE(coco.snapshot.findings->count(Severity::Error), 0);
        // Its photos differ in one chess piece at a time.
        COMPARE_TEXT(Loaded(corpusPath(u"coco/roboflow-chess"_s), {}, Need::Measures).faults(),
                     "box-duplicate id-zero");
    }
};

REGISTER_SUITE(CorpusTest)

} // namespace proofsheet::test

#include "CorpusTest.moc"

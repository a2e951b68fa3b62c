#include "loaders/predictions/LoadPredictions.h"
#include "model/evaluation/Confusion.h"
#include "model/evaluation/Evaluation.h"
#include "tests/support/harness/Datasets.h"

namespace proofsheet::test {

class PredictionsTest : public Suite {
    Q_OBJECT

    static constexpr const char* truths =
        R"({"id":0,"image_id":1,"category_id":1,"bbox":[10,10,20,20]},{"id":2,"image_id":2,"category_id":2,"bbox":[40,30,20,20]})";

    Loaded withResults(const char* results, MatchThresholds thresholds = {})
    {
        Loaded dataset(put("set/labels.json", cocoWith(truths)));
        dataset.addPredictions(put("results.json", results), {}, thresholds);
        return dataset;
    }

    static QString refusal(const Loaded& dataset, const QString& path)
    {
        Progress progress;
        return errorOf(loadPredictions(dataset.snapshot.dataset, {path}, progress));
    }

private slots:
    void matchesByScoreClassAndOverlap()
    {
        const char* results =
            R"([{"image_id":1,"category_id":1,"bbox":[11,10,20,20],"score":0.6},{"image_id":1,"category_id":1,"bbox":[12,10,20,20],"score":0.9},
            {"image_id":2,"category_id":1,"bbox":[40,30,20,20],"score":0.3},{"image_id":9,"category_id":1,"bbox":[1,1,2,2],"score":1}])";
        const Loaded dataset = withResults(results);
        COMPARE_TEXT(dataset.names("match = tp and score = 0.9"), "a.jpg");
        COMPARE_TEXT(dataset.names("match = fp and class = cat"), "a.jpg b.jpg");
        COMPARE_TEXT(dataset.names("match = fn"), "b.jpg");
        QCOMPARE(dataset.select(Confusion::queryFor(1, 0, *dataset)).objects.size(), 1U);
        QCOMPARE(dataset.select(u"class = cat"_s).objects.size(), 1U);
        VERIFY_HAS(dataset.snapshot.predictions->notes.join(u' '), "1 prediction");
        COMPARE_TEXT(withResults(results, {.score = 0.7}).names("match = fp"), "");
        COMPARE_TEXT(withResults(results, {.iou = 0.95}).names("match = tp"), "");
    }

    void scoresAnnotationZeroCorrectlyAndSaysSo()
    {
        const Loaded dataset =
            withResults(R"([{"image_id":1,"category_id":1,"bbox":[10,10,20,20],"score":0.9}])");
        Progress progress;
        const Evaluation evaluation = must(evaluate(dataset.snapshot, allRows(2), IouKind::Box, progress));
        QCOMPARE(evaluation.figures[0].value, 0.5);
        VERIFY_HAS(evaluation.notes.join(u' '), "id 0");
        QCOMPARE(must(evaluate(dataset.snapshot, allRows(1), IouKind::Box, progress)).figures[0].value, 1.0);
    }

    void prefersNamesToIds()
    {
        const Loaded dataset =
            withResults(R"({"images":[{"id":1,"file_name":"runs/b.jpg"}],"categories":[{"id":1,"name":"dog"}],
            "annotations":[{"image_id":1,"category_id":1,"bbox":[40,30,20,20],"score":0.9}]})");
        COMPARE_TEXT(dataset.names("match = tp and class = dog"), "b.jpg");
    }

    void readsScoresAsTextAndLooksPastABadFirstRecord()
    {
        const Loaded dataset = withResults(
            R"([{"image_id":1,"category_id":1,"bbox":[null,1,2,2],"score":1},{"image_id":"1","category_id":"1","bbox":[10,10,20,20],"score":"0.5"}])");
        COMPARE_TEXT(dataset.names("match = tp and score = 0.5"), "a.jpg");
        QCOMPARE(naturalIouKind(*dataset.snapshot.predictions), IouKind::Box);
    }

    void readsYoloRows()
    {
        Loaded dataset(put("set/labels.json", cocoWith(truths)));
        put("runs/labels/b.txt", "1 0.5 0.5 0.2 0.25 0.75\n");
        dataset.addPredictions(at("runs"));
        COMPARE_TEXT(dataset.names("match = tp and score = 0.75"), "b.jpg");
        VERIFY_HAS(dataset.snapshot.predictions->notes.join(u' '), "dog");
    }

    void refusesWhatIsAmbiguousOrMatchesNothing()
    {
        for (const char* split : {"train", "valid"})
            put(phrase("set/%1/_annotations.coco.json", split), cocoWith(truths));
        Loaded dataset(at("set"));
        VERIFY_HAS(refusal(dataset, put("none.json",
                                        R"([{"image_id":8,"category_id":1,"bbox":[1,1,2,2],"score":1}])")),
                   "none of the predictions");
        VERIFY_HAS(refusal(dataset, put("both.json",
                                        R"([{"image_id":1,"category_id":1,"bbox":[1,1,2,2],"score":1}])")),
                   "--split");
        dataset.addPredictions(at("both.json"), u"val"_s);
        QCOMPARE(dataset.select(u"match = fn"_s).samples, (std::vector<Row>{2, 3}));
    }

    void findsBadLabels()
    {
        const Loaded dataset = withResults(
            R"([{"image_id":1,"category_id":1,"bbox":[16,10,20,20],"score":0.9},{"image_id":1,"category_id":2,"bbox":[60,50,20,20],"score":0.8},
            {"image_id":2,"category_id":2,"bbox":[0,0,20,20],"score":0.95},{"image_id":2,"category_id":1,"bbox":[40,30,20,20],"score":0.9},
            {"image_id":2,"category_id":1,"bbox":[70,0,20,20],"score":0.2}])");
        COMPARE_TEXT(dataset.names("finding = label-loose-box"), "a.jpg");
        COMPARE_TEXT(dataset.names("finding = label-wrong-class"), "b.jpg");
        QCOMPARE(dataset.messages("label-missing").count(u'\n'), 1);
        QVERIFY(dataset.messages("label-missing").startsWith(u"b.jpg"));
    }

    void staysOutOfExportsUnlessTheQueryNamesThem()
    {
        const Loaded dataset =
            withResults(R"([{"image_id":1,"category_id":2,"bbox":[60,50,20,20],"score":0.8}])");
        QCOMPARE(must(dataset.exportTo(at("plain"))).objects, 2);
        must(dataset.exportTo(at("mined"), {}, u"match = fp"_s));
        COMPARE_TEXT(Loaded(at("mined")).outline(), "a.jpg: cat 10,10,20,20; dog 60,50,20,20");
    }
};

REGISTER_SUITE(PredictionsTest)

} // namespace proofsheet::test

#include "PredictionsTest.moc"

#include "model/review/ReviewStore.h"
#include "model/review/Tags.h"
#include "model/transforms/PipelineFile.h"
#include "tests/support/harness/Datasets.h"

#include <thread>

namespace proofsheet::test {

class StoredDataTest : public Suite {
    Q_OBJECT

    static void tag(const Loaded& dataset, const char* name, const QString& query)
    {
        const Selection selection = dataset.select(query);
        const MarkedRows rows = selection.matching.isAboutObjects ? MarkedRows{{}, selection.objects}
                                                                  : MarkedRows{selection.samples};
        must(ReviewStore(dataset->root).update([&](Review& review) {
            storeChange({toText(name), true, rows}, *dataset, review);
        }));
    }

private slots:
    void anObjectsTagNeverBecomesItsImages()
    {
        VERIFY_HAS(
            errorOf(Review::fromJson(
                R"({"format":"proofsheet-review","version":1,"queries":{},"tags":{"reject":[{"image":"a.jpg","box":[1,2,3,4]}]}})")),
            "neither an id nor a class");
    }

    void numbersPastAnyIntegerAreNotWrappedAround()
    {
        VERIFY_HAS(errorOf(Review::fromJson(R"({"format":"proofsheet-review","version":1e23})")),
                   "later version");
        VERIFY_HAS(errorOf(pipelineFromJson(R"({"format":"proofsheet-pipeline","version":1e23,"steps":[]})")),
                   "later version");
        const Review review = must(Review::fromJson(
            R"({"format":"proofsheet-review","version":1,"queries":{},"tags":{"odd":[{"image":"a.jpg","class":"cat","copy":1e23}]}})"));
        QCOMPARE(review.tags.at(u"odd"_s).begin()->copy, std::numeric_limits<int>::max());
    }

    /// These two texts are what version 1 wrote. They must open whole in every later release.
    void opensVersionOneOfTheTagStore()
    {
        const Review review =
            must(Review::fromJson(R"({"format": "proofsheet-review", "version": 1, "root": "/data/pets",
            "queries": {"small": "area < 100"},
            "tags": {"reject": ["b.jpg", {"image": "a.jpg", "id": "7"}], "odd": [{"image": "b.jpg", "class": "dog", "box": [1, 2, 3, 4], "copy": 1}]}})"));
        const Loaded dataset(
            put("labels.json", cocoWith(R"({"id":7,"image_id":1,"category_id":1,"bbox":[1,2,3,4]},
            {"image_id":2,"category_id":2,"bbox":[1,2,3,4]},{"image_id":2,"category_id":2,"bbox":[1,2,3,4]})")));
        const Tags tags = Tags::resolve(review, *dataset);
        QCOMPARE(tags.rowsOf(rejectTag()), (MarkedRows{{1}, {0}}));
        QCOMPARE(tags.rowsOf(u"odd"_s), (MarkedRows{{}, {2}}));
        COMPARE_TEXT(review.queries.at(u"small"_s), "area < 100");
        QCOMPARE(must(Review::fromJson(review.toJson())), review);
    }

    void opensVersionOneOfAPipeline()
    {
        const Pipeline pipeline = must(pipelineFromJson(R"json({"format": "proofsheet-pipeline", "version": 1,
            "steps": [{"step": "resize(256)", "enabled": true}, {"step": "hflip(p=1)", "enabled": false}]})json"));
        COMPARE_TEXT(pipeline.text(), "resize(256)");
        QCOMPARE(pipeline.steps.size(), 2U);
    }

    void tagsSurviveAReorderedFileAndAnotherWayIn()
    {
        const QByteArray cat = vocObject("cat", "11 21 30 40");
        const QByteArray dog = vocObject("dog", "5 5 9 9");
        put("Annotations/b.xml", vocWith(cat + dog));
        tag(Loaded(at("Annotations/b.xml")), "odd", u"class = dog"_s);
        tag(Loaded(at()), "seen", {});
        put("Annotations/a.xml", vocWith(dog));
        put("Annotations/b.xml", vocWith(dog + cat));
        QCOMPARE(Loaded(at()).select(u"object_tag = odd"_s).objects, std::vector<Row>{1});
        COMPARE_TEXT(Loaded(at()).names("tag = seen"), "b.jpg");

        put("Annotations/b.xml", vocWith(cat));
        tag(Loaded(at()), "later", {});
        QCOMPARE(Loaded(at()).snapshot.tags->unmatched.size(), 1U);
    }

    void namesakesInTwoSplitsKeepTheirOwnTags()
    {
        for (const char* split : {"train", "valid"})
            put(phrase("%1/_annotations.coco.json", split), cocoWith(""));
        tag(Loaded(at("valid/_annotations.coco.json")), "odd", u"name = a.jpg"_s);
        QCOMPARE(Loaded(at()).select(u"tag = odd"_s).samples, std::vector<Row>{2});
    }

    void twoWritersLoseNothing()
    {
        const auto write = [this](const char* tag) {
            for (int image = 0; image < 25; ++image)
                must(ReviewStore(at()).update(
                    [&](Review& review) { review.tags[toText(tag)].insert({toText(image)}); }));
        };
        {
            const std::jthread other(write, "one");
            write("two");
        }
        const Review review = must(ReviewStore(at()).load()).review;
        QCOMPARE(review.tags.at(u"one"_s).size() + review.tags.at(u"two"_s).size(), 50U);
    }

    void anUnreadableStoreIsSetAsideAndALaterOneLeftAlone()
    {
        const ReviewStore store(at());
        generator::put(store.path(), QByteArray(R"({"format": "proofsheet-review"})").chopped(5));
        const QString warning =
            must(store.update([](Review& review) { review.queries[u"a"_s] = u"b"_s; })).warning;
        const QDir folder = QFileInfo(store.path()).dir();
        const QStringList files = folder.entryList(QDir::Files);
        QCOMPARE(files.size(), 2);
        VERIFY_HAS(warning, files[0] == QFileInfo(store.path()).fileName() ? files[1] : files[0]);

        const QByteArray later = R"({"format": "proofsheet-review", "version": 2})";
        generator::put(store.path(), later);
        VERIFY_HAS(errorOf(store.update([](Review&) {})), "later version");
        QCOMPARE(contentOf(store.path()), later);
    }
};

REGISTER_SUITE(StoredDataTest)

} // namespace proofsheet::test

#include "StoredDataTest.moc"

#include "tests/support/harness/Datasets.h"
#include "tests/support/harness/Program.h"

#define VERIFY_JSON(actual, expected) QVERIFY2((actual) == (expected), (actual).dump().c_str())

namespace proofsheet::test {

class CommandsTest : public Suite {
    Q_OBJECT

    Outcome run(const char* arguments) const { return runShell(u"proofsheet "_s + toText(arguments), at()); }

    void init() override
    {
        Suite::init();
        putImage("set/val/a.jpg");
        putImage("set/val/b.jpg", {100, 80}, 2);
        put("set/annotations/instances_val2017.json",
            cocoWith(
                R"({"id":7,"image_id":1,"category_id":1,"bbox":[10.5,20,30,40],"keypoints":[15,25,2,0,0,0],"iscrowd":0},
            {"id":8,"image_id":1,"category_id":2,"bbox":[50,5,10,10]},{"id":9,"image_id":2,"category_id":2,"bbox":[90,5,20,10]})"));
    }

private slots:
    void infoCountsAfterTheFilter()
    {
        const nlohmann::json info = run("info set --json --split val2017 --where 'class = cat'").json();
        for (
            const auto& expected =
                R"({"format":"coco","samples":1,"objects":1,"categories":["cat","dog"],"splits":{"val":1}})"_json;
            const auto& [key, value] : expected.items())
            QCOMPARE(info[key].dump(), value.dump());
        VERIFY_HAS(run("info set").out, at("set/val"));
    }

    void listGivesOneSampleALine()
    {
        QCOMPARE(run("list set --sort name:desc").lines(), (QStringList{u"b.jpg"_s, u"a.jpg"_s}));
        const nlohmann::json sample = run("list set --json --limit 1 --with-background").json();
        QCOMPARE(sample["width"].get<int>(), 100);
        QCOMPARE(sample["splits"].dump(), R"(["val"])");
        const nlohmann::json& cat = sample["objects"][0];
        VERIFY_JSON(nlohmann::json({cat["id"], cat["class"], cat["class_index"], cat["box"], cat["keypoints"],
                                    cat["attributes"]}),
                    R"([7, "cat", 1, [10.5,20,30,40], [[15,25,2],[0,0,0]], {"iscrowd": false}])"_json);
        const char* draw = "list $SAMPLES/celeba --shuffle 4 --limit 5";
        QCOMPARE(run(draw).out, run(draw).out);
        QVERIFY(run(draw).out != run("list $SAMPLES/celeba --limit 5").out);
    }

    void statsGivesCountsCostAndMoments()
    {
        const nlohmann::json stats =
            run("stats set --json --pixels --transform 'crop(width=45, height=80)'").json();
        QCOMPARE(stats["classes"]["dog"]["splits"]["val"].get<int>(), 2);
        QCOMPARE(stats["label_cost"]["classes"]["dog"]["removed"].get<int>(), 2);
        QCOMPARE(stats["pixels"]["mean"].size(), 3U);
        VERIFY_HAS(run("stats set").out, "2 samples, 3 objects");
    }

    void checkExitsByItsFindings()
    {
        const nlohmann::json finding = run("check set --json").json()["findings"].at(0);
        VERIFY_JSON(
            nlohmann::json({finding["check"], finding["severity"], finding["sample"], finding["file"]}),
            R"(["box-outside", "warning", "b.jpg", "annotations/instances_val2017.json"])"_json);
        for (const auto& [arguments, status] : {std::pair("check set", 0),
                                                {"check set --fail-on warning", 1},
                                                {"check set --fail-on warning --where 'id = 1'", 0},
                                                {"check set --fail-on warning --mute box-outside", 0},
                                                {"check set --fail-on warning --threshold box-outside=11", 0},
                                                {"check $SAMPLES/coco", 1},
                                                {"check $SAMPLES/coco --fail-on never", 0},
                                                {"check $SAMPLES/celeba --verify", 1}})
            QCOMPARE(phrase("%1: %2", arguments, run(arguments).status), phrase("%1: %2", arguments, status));
    }

    void theReportNeedsNoOtherFileAndEscapesNames()
    {
        put("set/annotations/instances_val2017.json",
            contentOf(at("set/annotations/instances_val2017.json")).replace("dog", "<script>"));
        QCOMPARE(run("check set --pixels --report r.html").status, 0);
        const QByteArray page = contentOf(at("r.html"));
        QVERIFY(page.contains("data:image/jpeg;base64,/9j/") && page.contains("&lt;script&gt;"));
        QVERIFY(!page.contains("<script") && !page.contains("http"));
    }

    void renderDrawsSamplesSheetsAndArrays()
    {
        QCOMPARE(run("render set bare.png --sample a.jpg --no-overlay").status, 0);
        QCOMPARE(run("render set drawn.png --sample a").status, 0);
        const QImage bare(at("bare.png"));
        const QImage drawn(at("drawn.png"));
        QCOMPARE(bare.convertedTo(QImage::Format_RGB32), Loaded(at("set")).scene(0).pixels);
        QVERIFY(drawn.pixel(10, 50) != bare.pixel(10, 50));
        QCOMPARE(drawn.pixel(80, 70), bare.pixel(80, 70));
        QCOMPARE(run("render set sheet.jpg").status, 0);
        QVERIFY(QImage(at("sheet.jpg")).width() > 512);
        QCOMPARE(
            run("render set x.npy --sample b.jpg --transform 'center_crop(width=5, height=4), to_tensor'")
                .status,
            0);
        QVERIFY(contentOf(at("x.npy")).contains("'shape': (3, 4, 5)"));
        QCOMPARE(contentOf(at("x.npy")).size(), 128 + 3 * 4 * 5 * 4);
    }

    void tagsFromAShellFilterAndTravel()
    {
        QCOMPARE(run("tag set reject --where 'finding = box-outside' --export tags.json").status, 0);
        COMPARE_TEXT(run("list set/annotations/instances_val2017.json --where 'tag != reject'").out,
                     "a.jpg\n");
        QCOMPARE(run("tag set REJECT --remove").status, 0);
        COMPARE_TEXT(run("list set --where 'tag = reject'").out, "");
        copyFolder(at("set"), at("moved"));
        QCOMPARE(run("tag moved --import tags.json --json").json()["tags"]["reject"]["samples"].get<int>(),
                 1);
        QCOMPARE(run("export moved out --drop-rejected --json").json()["samples"].get<int>(), 1);
    }

    void exportReportsAndADryRunWritesNothing()
    {
        const Outcome planned = run("export set out --to yolo --dry-run");
        QVERIFY(!QFile::exists(at("out")));
        VERIFY_HAS(planned.out, "keypoints");
        QCOMPARE(run("export set out --to yolo").lines().mid(3), planned.lines().mid(3));
        VERIFY_HAS(contentOf(at("out/proofsheet-export.json")).constData(),
                   "proofsheet export set out --to yolo");
    }

    void evalPrintsItsScopeAndSummary()
    {
        put("r.json", R"([{"image_id":1,"category_id":1,"bbox":[10.5,20,30,40],"score":0.9}])");
        const nlohmann::json scores = run("eval set --predictions r.json --json").json();
        QCOMPARE(scores["stats"].size(), 12U);
        QVERIFY(std::abs(scores["stats"][0].get<double>() - 0.5) < 1e-9);
        QCOMPARE(scores["classes"]["dog"]["ap"].get<int>(), 0);
        VERIFY_HAS(run("eval set --predictions r.json --where 'id = 1'").out, "1 image");
        QCOMPARE(run("info set --predictions r.json --json").json()["objects"].get<int>(), 3);
    }

    void rivalReadingsAreNamedAndStopAnExport()
    {
        put("two/a.json", cocoWith(""));
        put("two/b.json", cocoWith(""));
        VERIFY_HAS(run("info two").err, "taking the first");
        QCOMPARE(run("export two out").status, 2);
        QCOMPARE(run("export two out --reading 2").status, 0);
    }

    void mistakesExitWithTwo_data()
    {
        QTest::addColumn<QString>("message");
        for (const auto& [arguments, message] : {std::pair("info nowhere", "no such file"),
                                                 {"info set --format voc", "Pascal VOC"},
                                                 {"info set --split test", "no split"},
                                                 {"list set --where 'class = dgo'", "column 9"},
                                                 {"list set --limit -1", "whole number"},
                                                 {"list set --sort aera", "area"},
                                                 {"list set --where 'match = fp'", "needs predictions"},
                                                 {"render set x.png --transform 'resize(0)'", "^"},
                                                 {"render set set/x.png", "never writes"},
                                                 {"render set x.png --sample c.jpg", "no sample"},
                                                 {"export set out --fix box-tiny", "cannot be repaired"},
                                                 {"check set --mute nope", "nope"},
                                                 {"eval set", "--predictions"},
                                                 {"list set > /dev/full", "could not be written"},
                                                 {"set", "no display"},
                                                 {"info", "PATH"}})
            QTest::newRow(arguments) << message;
    }

    void mistakesExitWithTwo()
    {
        QFETCH(QString, message);
        const Outcome outcome = run(QTest::currentDataTag());
        QCOMPARE(outcome.status, 2);
        COMPARE_TEXT(outcome.out, "");
        VERIFY_HAS(outcome.err, message);
    }

    void namesCannotSteerTheTerminal()
    {
        put("odd/labels.json", cocoWith("").replace("a.jpg", "\\u001b[2J\\na.jpg"));
        const Outcome outcome = run("list odd");
        QCOMPARE(outcome.lines().size(), 2);
        QVERIFY(!outcome.out.contains(QChar(0x1b)));
    }

    void aCommaLocaleChangesNothing()
    {
        if (!runShell(u"localedef -i de_DE -f UTF-8 ./de_DE.UTF-8"_s, at()).err.isEmpty())
            QSKIP("This system cannot make a German locale; it needs the locales package");
        const char* job = "proofsheet export set $(mktemp -up .) --to yolo --transform 'rotate(2.5)' --json "
                          "&& proofsheet list set --json --where 'area > 0.5'";
        const Outcome german =
            runShell(u"export LOCPATH=$PWD LC_ALL=de_DE.UTF-8; env printf '%.1f' 1; "_s + toText(job), at());
        QCOMPARE(german.lines().mid(1), runShell(toText(job), at()).lines().mid(1));
        QVERIFY(german.out.startsWith(u"1,0"));
    }
};

REGISTER_SUITE(CommandsTest)

} // namespace proofsheet::test

#include "CommandsTest.moc"

#include "tests/support/generator/Bulk.h"
#include "tests/support/harness/Datasets.h"
#include "tests/support/harness/Program.h"

#include <QProcess>
#include <csignal>
#include <unistd.h>

namespace proofsheet::test {

/// Full disks, kills, files that change or cannot be read, and input past the limits.
class HardshipTest : public Suite {
    Q_OBJECT

    Outcome shell(const char* line) const { return runShell(toText(line), at()); }

    /// Root may read anything, so it gives that right up first.
    Outcome unprivileged(const char* line) const
    {
        return runShell(phrase(geteuid() == 0
                                   ? "setpriv --bounding-set=-dac_override,-dac_read_search bash -c '%1'"
                                   : "%1",
                               line),
                        at());
    }

    QStringList entries() const
    {
        return QDir(at()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    }

private slots:
    void noCommandChangesTheDataset()
    {
        copyFolder(samplePath(""), at("set"));
        const QByteArray before = fingerprintOf(at("set"));
        const Outcome outcome = shell(R"(set -e; for d in set/coco set/voc set/celeba; do
            proofsheet info $d; proofsheet list $d --json; proofsheet stats $d --pixels; proofsheet tag $d keep
            proofsheet check $d --pixels --report r.html --fail-on never; proofsheet render $d x.png
            for f in coco voc yolo csv imagefolder; do proofsheet export $d out --to $f; rm -r out; done
            proofsheet export $d out --images link; rm -r out
            done; proofsheet eval set/coco --predictions set/coco-predictions.json)");
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QCOMPARE(fingerprintOf(at("set")), before);
    }

    void aFullDiskLeavesNoExportAndLosesNoTag()
    {
        const Outcome exported = shell("ulimit -f 20; proofsheet export $SAMPLES/coco out");
        QCOMPARE(exported.status, 2);
        VERIFY_HAS(exported.err, "too large");
        QCOMPARE(entries(), QStringList());

        QCOMPARE(shell("proofsheet tag $SAMPLES/coco keep --limit 1").status, 0);
        QCOMPARE(shell("ulimit -f 1; proofsheet tag $SAMPLES/coco seen --matching-objects").status, 2);
        COMPARE_TEXT(shell("proofsheet tag $SAMPLES/coco").out, "keep: 1 sample, 0 objects\n");

        const Outcome scanned = shell("ulimit -f 1; proofsheet check $SAMPLES/voc --pixels");
        QCOMPARE(scanned.status, 0);
        VERIFY_HAS(scanned.err, "could not be cached");
    }

    void aKillOrAnInterruptLeavesNothingThatLooksFinished()
    {
        generator::writeBulkCoco(at("set"), {.images = 3000, .objects = 3000, .photos = 2});
        for (const int signal : {SIGINT, SIGKILL}) {
            QProcess process;
            process.start(programPath(),
                          {u"export"_s, at("set"), at("out"), u"--transform"_s, u"resize(900)"_s});
            QTRY_VERIFY_WITH_TIMEOUT(filesBelow(at()).size() > 3010, 60'000);
            kill(pid_t(process.processId()), signal);
            QVERIFY(process.waitForFinished());
            QVERIFY(!QFile::exists(at("out")));
            QCOMPARE(entries().size(), signal == SIGINT ? 1 : 2);
        }
    }

    void filesThatChangeWhileOpenGiveNoWrongShapes()
    {
        for (const char* change : {"rm $F", "truncate -s 100 $F", "tr 1 2 < $F > new && mv new $F"}) {
            for (const auto& [sample, file] :
                 {std::pair("coco", "annotations/instances_train.json"), {"voc", "Annotations/000001.xml"}}) {
                copyFolder(samplePath(sample), at(sample));
                const Loaded dataset(at(sample));
                QCOMPARE(runShell(phrase("F=%1/%2; %3", sample, file, change), at()).status, 0);
                const Scene scene = dataset.scene(0);
                QCOMPARE(dataset.exportTo(at("out")).error().code, Error::Code::SourceChanged);
                QCOMPARE(scene.objects[0].box, Loaded(samplePath(sample)).scene(0).objects[0].box);
                QVERIFY(scene.shapeProblem
                        || scene.objects[0].shape.pixels(scene.size)
                               == Loaded(samplePath(sample)).scene(0).objects[0].shape.pixels(scene.size));
            }
        }
    }

    void unreadableAndReadOnlyFilesGetAMessage()
    {
        copyFolder(samplePath("voc"), at("set"));
        if (unprivileged("touch probe; chmod 0 probe; cat probe").status == 0
            || unprivileged("true").status != 0)
            QSKIP("File permissions cannot be made to apply here");
        QCOMPARE(
            unprivileged("chmod -R a-w set; proofsheet tag set keep && proofsheet export set out").status, 0);
        const Outcome checked =
            unprivileged("chmod 0 set/Annotations/000002.xml set/JPEGImages/000003.jpg; mkdir -m 500 cache; "
                         "XDG_CACHE_HOME=$PWD/cache proofsheet check set --pixels");
        shell("chmod -R u+rwX .");
        QCOMPARE(checked.status, 1);
        QCOMPARE(checked.out.count(u"Permission denied"), 2);
        VERIFY_HAS(checked.err, "could not be cached");
    }

    void aLinkLoopOrAPipeDoesNotHang()
    {
        putImage("set/cat/a.jpg");
        putImage("set/dog/b.jpg", {100, 80}, 2);
        const Outcome outcome = shell("ln -s .. set/cat/up; ln -s self set/self; mkfifo set/dog/pipe.jpg "
                                      "set/labels.yaml; proofsheet check set --pixels");
        QCOMPARE(outcome.status, 1);
        VERIFY_HAS(outcome.out, "pipe.jpg: not an ordinary file");
        QCOMPARE(Loaded(at("set"))->samples.size(), 3U);
    }

    void inputPastALimitIsRefusedAtOnce_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("message");
        init();
        QByteArray jpeg = contentOf(putImage("x.jpg"));
        jpeg.replace(jpeg.indexOf("\xff\xc0") + 5, 4, "\xf0\xf0\xf0\xf0");
        put("bomb/labels.json", QByteArray(R"({"images":[)" + QByteArray(80 << 20, ' ') + "]}"));
        zipFolder(at("bomb"), at("bomb.zip"));
        const QByteArray object = R"({"id":1,"image_id":1,"category_id":1,"bbox":[1,1,9,9],"segmentation":)";
        const auto row = [](const char* tag, const char* name, const QByteArray& content,
                            const char* message) { QTest::newRow(tag) << name << content << message; };
        row("image pixels", "a.jpg", jpeg, "more than the limit");
        row("archive expansion", "a.zip", contentOf(at("bomb.zip")), "400");
        row("JSON nesting", "labels.json",
            cocoWith(object + QByteArray(1'000'000, '[') + QByteArray(1'000'000, ']') + "}"),
            "polygon-invalid");
        row("mask size", "labels.json",
            cocoWith(object + R"({"size":[900000,900000],"counts":[0,810000000000]}})"), "mask-invalid");
        row("declared size", "labels.json",
            cocoWith(object + "[[0,0,9e8,0,9e8,9e8]],\"area\":5}")
                .replace("100,", "900000000,")
                .replace("80}", "900000000}"),
            "image-missing");
        row("declared faces", "wider_face_val_bbx_gt.txt", "a.jpg\n2000000000\n1 2 3 4 0 0 0 0 0 0\n",
            "declares");
        row("declared rows", "list_attr_celeba.txt", "2000000000\nSmiling\n000001.jpg 1\n", "count line");
        row("declared classes", "data.yaml", "train: images\nnc: 2000000000\n", "classes");
        row("XML nesting", "a.xml", vocWith(QByteArray("<a>").repeated(500'000)), "a.xml");
        row("YAML nesting", "data.yaml", "train: images\nnames: " + QByteArray(500'000, '['), "data.yaml");
        row("pickle nesting", "a.roidb", QByteArray(1'000'000, '('), "deep");
    }

    void inputPastALimitIsRefusedAtOnce()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        put(u"set/"_s + name, content);
        // The sanitizers reserve terabytes of address space.
        const char* caps =
            qEnvironmentVariableIsSet("PROOFSHEET_SANITIZED") ? "ulimit -t 60" : "ulimit -t 5 -d 500000";
        const Outcome outcome =
            runShell(phrase("%1; proofsheet check set/%2 --pixels --report r.html", caps, name), at());
        QVERIFY2(outcome.status >= 0 && outcome.status <= 2, qPrintable(outcome.err));
        VERIFY_HAS(QString(outcome.out + outcome.err), message);
    }
};

REGISTER_SUITE(HardshipTest)

} // namespace proofsheet::test

#include "HardshipTest.moc"

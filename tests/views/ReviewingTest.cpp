#include "tests/support/harness/Datasets.h"
#include "tests/support/harness/Driver.h"
#include "tests/support/harness/Program.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace proofsheet::test {

class ReviewingTest : public Suite {
    Q_OBJECT

    static QString stored(Driver& user, const char* query)
    {
        user.session.reviewer.hasUnsavedChanges();
        return Loaded(samplePath("coco")).names(query);
    }

private slots:
    void keysTagASelectionWithUndoAndRedo()
    {
        Driver user(samplePath("coco"));
        user.press("Home Shift+Right X");
        user.waitForText("Tagged 2 whole images reject");
        COMPARE_TEXT(stored(user, "tag = reject"), "park_001.jpg park_002.jpg");
        user.press("Home K");
        COMPARE_TEXT(stored(user, "tag = reject"), "park_002.jpg");
        user.press("Ctrl+Z");
        COMPARE_TEXT(stored(user, "tag = reject and tag != keep"), "park_001.jpg park_002.jpg");
        user.press("Ctrl+Shift+Z Ctrl+2 Ctrl+A T");
        user.type(u"seen it"_s);
        user.press("Return");
        COMPARE_TEXT(stored(user, "tag = keep and object_tag = \"seen it\""), "park_001.jpg");
    }

    void rejectingMovesOnWhenTheFilterHidesRejects()
    {
        Driver user(samplePath("coco"));
        user.search(u"tag != reject"_s);
        user.press("Right Return X");
        user.settle();
        QVERIFY(user.pages.isViewing());
        COMPARE_TEXT(user.currentName(), "park_004.jpg");
    }

    void twoWindowsLoseNoTag()
    {
        Driver one(samplePath("coco"));
        Driver other(samplePath("coco"));
        one.press("X");
        other.press("Right X");
        stored(one, "");
        COMPARE_TEXT(stored(other, "tag = reject"), "park_001.jpg park_002.jpg");
    }

    void tagsThatCannotBeSavedAreKeptUntilTheyCan()
    {
        Driver user(samplePath("coco"));
        const QString data = qEnvironmentVariable("XDG_DATA_HOME");
        QDir(data).removeRecursively();
        generator::put(data, "a file where the folder should be");
        user.press("X");
        user.waitForText("not being saved");
        user.drop(samplePath("voc"));
        user.settle();
        QFile::remove(data);
        user.press("K");
        COMPARE_TEXT(stored(user, "tag = reject"), "park_001.jpg");
    }

    void theDialogExportsWhatItsCommandWould()
    {
        Driver user(samplePath("coco"));
        user.search(u"class = dog and split = train"_s);
        user.press("X Ctrl+E");
        user.get<QComboBox>("Format").setCurrentText(u"YOLO"_s);

        user.get<QLineEdit>("Folder").setText(at("it's out"));
        user.waitForText("rejected samples left out: 1");
        user.waitForText("crowd");
        user.clickButton("Export");
        user.waitForText("Wrote to");
        const QString written = Loaded(at("it's out")).everything();
        QVERIFY(written.contains(u"dog") && !written.contains(u"park_002"));

        QDir(at("it's out")).removeRecursively();
        QCOMPARE(runShell(user.get<QPlainTextEdit>("Command").toPlainText(), at()).status, 0);
        QCOMPARE(Loaded(at("it's out")).everything(), written);
    }

    void hidingRejectedImagesStillLeavesOutRejectedObjects()
    {
        Driver user(samplePath("coco"));
        user.press("Ctrl+2 Home X");
        user.search(u"tag != reject"_s);
        user.press("Ctrl+E");
        user.waitForText("rejected objects left out: 1");
        QVERIFY(user.get<QPlainTextEdit>("Command").toPlainText().contains(u"--drop-rejected"));
    }

    void exportsOnlyTheSelectedItems()
    {
        Driver user(samplePath("coco"));
        user.search(u"class = car"_s);
        user.press("Ctrl+2 Home Shift+Right Ctrl+E");
        user.get<QComboBox>("Samples").setCurrentIndex(1);
        user.get<QLineEdit>("Folder").setText(at("out"));
        user.clickButton("Export");
        user.waitForText("Wrote to");
        QCOMPARE(Loaded(at("out"))->objects.size(), 2U);
    }

    void nothingIsSavedIntoTheDataset()
    {
        copyFolder(samplePath("voc"), at("set"));
        const QByteArray before = fingerprintOf(at("set"));
        Driver user(at("set"));
        user.press("Ctrl+S");
        user.chooseFile(at("set/view.png"));
        user.waitForText("never writes there");
        QCOMPARE(fingerprintOf(at("set")), before);
    }
};

REGISTER_SUITE(ReviewingTest)

} // namespace proofsheet::test

#include "ReviewingTest.moc"

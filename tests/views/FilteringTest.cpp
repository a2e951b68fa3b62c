#include "tests/support/harness/Datasets.h"
#include "tests/support/harness/Driver.h"
#include "views/charts/ChartBoard.h"
#include "views/filters/RangeEditor.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QTextBrowser>

namespace proofsheet::test {

class FilteringTest : public Suite {
    Q_OBJECT

    static Chart& chartCalled(const Driver& user, const char* title) { return user.get<Chart>(title); }

private slots:
    void typingFiltersAndAnErrorKeepsTheLastResult()
    {
        Driver user(samplePath("coco"));
        const size_t dogs = Loaded(samplePath("coco")).select(u"class = dog"_s).objects.size();
        user.press("Ctrl+F");
        user.type(u"class = dog"_s);
        user.settle();
        VERIFY_HAS(user.counts(), phrase("%1 matching objects", dogs));
        user.type(u" and aera < 3"_s);
        user.waitForText("Did you mean \"area\"?");
        VERIFY_HAS(user.counts(), phrase("%1 matching objects", dogs));
    }

    void completesAValue()
    {
        Driver user(samplePath("coco"));
        user.press("Ctrl+F");
        user.type(u"class = ki"_s);
        user.press("Down Return");
        COMPARE_TEXT(user.query().trimmed(), "class = kite");
    }

    void aBareWordFindsItsImage()
    {
        Driver user(samplePath("coco"));
        user.search(u"park_017"_s);
        COMPARE_TEXT(user.currentName(), "park_017.jpg");
    }

    void thePanelAndTheQueryAreOneState()
    {
        Driver user(samplePath("celeba"));
        const QAbstractItemModelTester tester(user.get<QAbstractItemView>("Filters").model());
        user.clickButton("train");
        for (const char* row : {"Smiling", "Eyeglasses", "Eyeglasses"}) {
            user.settle();
            user.clickRow("Filters", row);
        }
        user.settle();
        COMPARE_TEXT(user.get<QLineEdit>("Query").text(), "split = train and Smiling and not Eyeglasses");
        user.press("Alt+Left");
        COMPARE_TEXT(user.query(), "split = train and Smiling and Eyeglasses");
        user.press("Alt+Right");
        VERIFY_HAS(user.query(), "not Eyeglasses");

        user.search(u"(Male or Young) and not smiling"_s);
        user.clickRow("Filters", "Smiling");
        COMPARE_TEXT(user.query(), "(Male or Young)");
    }

    void aRangeWritesItsTerms()
    {
        Driver user(samplePath("coco"));
        user.click(user.get("Range to"));
        user.type(u"900"_s);
        user.press("Return");
        COMPARE_TEXT(user.query(), "area <= 900");
        user.search(u"width >= 610 and objects <= 5"_s);
        QStringList shown;
        for (const QLineEdit* edit :
             user.window.findChildren<RangeEditor*>().first()->findChildren<QLineEdit*>())
            shown += edit->isVisible() && !edit->text().isEmpty() ? QStringList{edit->text()} : QStringList();
        COMPARE_TEXT(shown.join(u' '), "610 5");
    }

    void theInspectorLeadsToAnIdentity()
    {
        Driver user(samplePath("celeba"));
        user.waitForText("Show all");
        QTextBrowser* sheet = user.window.findChildren<QTextBrowser*>().first();
        QTextCursor link = sheet->document()->find(u"Show all"_s);
        link.setPosition(link.position() - 3);
        user.click(*sheet->viewport(), sheet->cursorRect(link).center());
        COMPARE_TEXT(user.query(), "identity = 1");
    }

    void aBarFiltersToItselfAndAChartSaves()
    {
        Driver user(samplePath("coco"));
        user.press("Ctrl+4");
        chartCalled(user, "Classes").actions().first()->trigger();
        user.chooseFile(at("classes.png"));
        waitUntil([this] { return QFile::exists(at("classes.png")); });
        QCOMPARE(QImage(at("classes.png")).size(), chartCalled(user, "Classes").size() * 2);

        user.click(chartCalled(user, "Classes"), chartCalled(user, "Classes").markRect(0).center().toPoint());
        COMPARE_TEXT(user.query(), "class = person");
        waitUntil([&] { return chartCalled(user, "Classes").markCount() == 1; });
        chartCalled(user, "Splits").setFocus();
        user.press("Down Down Return");
        COMPARE_TEXT(user.query(), "class = person and split = val");
    }

    void aFindingLeadsToItsPicturesAndItsCulprit()
    {
        Driver user(samplePath("coco"));
        user.press("Alt+3");
        user.clickRow("Kinds of finding", "Boxes outside");
        user.settle();
        VERIFY_HAS(user.counts(), "1 of 42 images · 1 matching object");
        user.clickRow("Cases", "park_");
        QVERIFY(user.pages.isViewing());
        QCOMPARE(user.session.focus.selectedObject(), user.session.objects.objectAt(0));

        user.clickButton("Scan Images");
        user.clickRow("Kinds of finding", "The same picture");
        user.settle();
        VERIFY_HAS(user.counts(), "2 of 42 images");
    }

    void droppedPredictionsFollowTheSlidersAndLeadToMistakes()
    {
        Driver user(samplePath("coco"));
        user.drop(samplePath("coco-predictions.json"));
        user.clickButton("TP ");
        user.settle();
        const int found = user.session.objects.rowCount();
        QVERIFY(found > 50);
        user.get<QAbstractSlider>("Least score").setFocus();
        user.press("End");
        waitUntil([&] { return user.session.objects.rowCount() == 0; });
        user.press("Home Ctrl+0");
        waitUntil([&] { return user.session.browser.shown().snapshot().matches->thresholds.score == 0; });
        user.settle();
        user.press("Ctrl+5");
        user.waitForText("14 images of val");
        waitUntil([&] { return user.find<Chart>("Mistakes") != nullptr; });
        Chart& mistakes = chartCalled(user, "Mistakes");
        const int count = mistakes.mark(0).description.section(u' ', -1).toInt();
        user.click(mistakes, mistakes.markRect(0).center().toPoint());
        user.settle();
        QCOMPARE(user.pages.view(), Pages::Objects);
        QCOMPARE(user.session.objects.rowCount(), count);
    }
};

REGISTER_SUITE(FilteringTest)

} // namespace proofsheet::test

#include "FilteringTest.moc"

#include "tests/support/harness/Datasets.h"
#include "tests/support/harness/Driver.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QHeaderView>
#include <QLabel>
#include <QScrollBar>
#include <QTableView>
#include <QWheelEvent>

namespace proofsheet::test {

class BrowsingTest : public Suite {
    Q_OBJECT

    static void turnWheel(QWidget& widget, QPointF point, int notches)
    {
        QWheelEvent wheel(point, widget.mapToGlobal(point), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(&widget, &wheel);
    }

private slots:
    void opensFromTheStartPageAndByDropping()
    {
        Driver user;
        user.clickButton("Park scenes (COCO)");
        user.settle();
        VERIFY_HAS(user.counts(), "42 images · ");
        user.drop(samplePath("celeba"));
        user.settle();
        VERIFY_HAS(user.counts(), "60 images");
        user.press("Ctrl+W");
        user.clickButton("coco");
        user.settle();
        VERIFY_HAS(user.counts(), "42 images");
    }

    void theViewerStepsAndReturnsToTheSamePlace()
    {
        Driver user(samplePath("coco"));
        user.press("Right Return");
        QVERIFY(user.pages.isViewing());
        user.waitForText("2 of 42");
        user.press("End Left");
        user.waitForText("41 of 42");
        const QString name = user.currentName();
        user.press("Esc");
        QCOMPARE(user.grid().currentIndex().row(), 40);
        QVERIFY(user.grid().viewport()->rect().contains(user.grid().visualRect(user.grid().currentIndex())));
        user.press("Ctrl+C");
        QCOMPARE(QGuiApplication::clipboard()->text(), name);
    }

    void aPictureDrawnAheadIsTheOneThatWouldBeDrawnNow()
    {
        Driver user(samplePath("coco"));
        Canvas& canvas = user.pages.viewer().canvas();
        const auto pictureAfter = [&](const char* keys) {
            user.press(keys);
            waitUntil([&] { return canvas.scene() == user.session.focus.scene() && canvas.isDrawn(); });
            return canvas.grab().toImage();
        };
        const QImage second = pictureAfter("Right Return");
        const QImage secondWithoutBoxes = pictureAfter("B");
        QVERIFY(secondWithoutBoxes != second);
        const QImage first = pictureAfter("B Left");
        QCOMPARE(pictureAfter("Right"), second);
        QCOMPARE(pictureAfter("Left"), first);
        QCOMPARE(pictureAfter("B Right"), secondWithoutBoxes);
    }

    void theWheelZoomsAboutTheCursor()
    {
        Driver user(samplePath("coco"));
        user.press("Return");
        Canvas& canvas = user.pages.viewer().canvas();
        waitUntil([&] { return bool(canvas.scene()); });
        const QPointF cursor(300, 320);
        const QPointF before = canvas.viewFromImage().inverted().map(cursor);
        const double fitted = canvas.zoom();
        turnWheel(canvas, cursor, 6);
        QVERIFY(canvas.zoom() > 2 * fitted);
        QVERIFY(QLineF(canvas.viewFromImage().inverted().map(cursor), before).length() < 1);
        QTest::mouseMove(user.window.windowHandle(), canvas.mapTo(&user.window, cursor.toPoint()));
        const QPointF under = canvas.viewFromImage().inverted().map(cursor);
        const QRgb colour = canvas.scene()->scene.pixels.pixel(int(under.x()), int(under.y()));
        user.waitForText(qPrintable(phrase("RGB %1 %2 %3", qRed(colour), qGreen(colour), qBlue(colour))));
        user.press("1");
        QCOMPARE(canvas.zoom(), 1.0);
        user.press("0");
        QCOMPARE(canvas.zoom(), fitted);
    }

    void eachLayerHasAKeyThatChangesThePicture()
    {
        for (const auto& [sample, keys] :
             {std::pair("coco", u"B M P L"_s), {"voc", u"C"_s}, {"celeba", u"A"_s}}) {
            Driver user(samplePath(sample));
            user.press("Return");
            const auto picture = [&canvas = user.pages.viewer().canvas()] {
                waitUntil([&] { return canvas.isDrawn(); });
                return canvas.grab().toImage();
            };
            for (const QString& key : keys.split(u' ')) {
                const QImage before = picture();
                user.press(qPrintable(key));
                QVERIFY2(picture() != before, qPrintable(key));
                user.press(qPrintable(key));
                QCOMPARE(picture(), before);
            }
        }
    }

    void anObjectIsSelectedInBothPlaces()
    {
        Driver user(samplePath("coco"));
        user.press("Return");
        Canvas& canvas = user.pages.viewer().canvas();
        waitUntil([&] { return bool(canvas.scene()); });
        const SceneObject tree = canvas.scene()->scene.objects.front();
        user.click(canvas, canvas.viewFromImage().map(tree.extent().center()).toPoint());
        COMPARE_TEXT(user.get<QAbstractItemView>("Objects in the image")
                         .currentIndex()
                         .siblingAtColumn(0)
                         .data()
                         .toString(),
                     "tree");
        user.clickRow("Objects in the image", "person");
        QCOMPARE(user.session.browser.snapshot().object(user.session.focus.selectedObject()).category(), 0);
    }

    void jumpsToAnyPositionAndChangesTheCellSize()
    {
        Driver user(samplePath("celeba"));
        user.press("Ctrl+G");
        user.type(u"57"_s);
        user.press("Return");
        COMPARE_TEXT(user.currentName(), "000057.jpg");
        const int width = user.grid().visualRect(user.grid().currentIndex()).width();
        user.press("Ctrl+- Ctrl+-");
        QVERIFY(user.grid().visualRect(user.grid().currentIndex()).width() < width);
    }

    void aCropOpensZoomedOnItsObject()
    {
        Driver user(samplePath("coco"));
        user.search(u"class = ball"_s);
        user.press("Ctrl+2 Right Return");
        Canvas& canvas = user.pages.viewer().canvas();
        waitUntil([&] { return canvas.scene() && canvas.zoom() > 3; });
        const QRectF ball = canvas.viewFromImage().mapRect(
            canvas.scene()->scene.object(user.session.objects.objectAt(1))->extent());
        QVERIFY(QRectF(canvas.rect()).contains(ball));
    }

    void aTableOpensInItsViewAndSortsByAClick()
    {
        Driver user(put("t.csv", "id,y,x\n1,a,5\n2,b,-1\n3,a,2\n"));
        auto& table = user.get<QTableView>("Table");
        const QAbstractItemModelTester tester(table.model());
        const int column = table.model()->columnCount() - 2;
        COMPARE_TEXT(table.model()->headerData(column, Qt::Horizontal).toString(), "x");
        user.click(*table.horizontalHeader()->viewport(), {table.columnViewportPosition(column) + 12, 8});
        user.settle();
        COMPARE_TEXT(table.model()->index(0, column).data().toString(), "-1");
        COMPARE_TEXT(user.counts(), "3 rows");
    }

    void comesBackToTheSamePlaceAndFilter()
    {
        QString name;
        {
            Driver user(samplePath("coco"));
            user.search(u"class = dog"_s);
            user.press("End");
            name = user.currentName();
            user.window.close();
        }
        const Driver user(samplePath("coco"));
        COMPARE_TEXT(user.query(), "class = dog");
        QCOMPARE(user.currentName(), name);
    }

    void saysWhatIsWrongAndOffersTheWayOut()
    {
        put("empty/notes.md", "");
        Driver user(at("empty"));
        user.waitForText("no dataset was found");

        put("rivals/first.json", cocoWith(""));
        put("rivals/second.json", cocoWith(R"({"id":1,"image_id":2,"category_id":2,"bbox":[1,2,3,4]})"));
        putImage("far/away/a.jpg");
        user.drop(at("rivals"));
        user.get("Reading").setFocus();
        user.press("Down");
        user.waitForText("1 object");
        user.clickButton("Find the Images");
        user.chooseFile(at("far"));
        user.waitForText("Only 1 of the 2 images");
    }

    void offersToReloadAChangedFile()
    {
        copyFolder(samplePath("coco"), at());
        Driver user(at());
        put("annotations/instances_test.json", cocoWith(""));
        user.press("End Return");
        user.clickButton("Reload");
        user.waitForText("44 images");
    }

    void textFromADatasetStaysText()
    {
        put("labels.json", cocoWith(R"({"id":1,"image_id":1,"category_id":2,"bbox":[1,2,0,4]})")
                               .replace("a.jpg", "<h1>a.jpg")
                               .replace("dog", "<b>%1&amp;"));
        Driver user(at());
        user.press("Return Down");
        user.waitForText("<b>%1&amp; (index 1)");
        for (const QLabel* label : user.window.findChildren<QLabel*>())
            QVERIFY(!label->text().contains(u"<h1>") || label->textFormat() == Qt::PlainText);
    }

    void everyControlHasAName()
    {
        Driver user({.open = {samplePath("coco")}, .transform = u"random_crop(99)"_s});
        user.press("Ctrl+E");
        for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
            const bool isPartOfAnother = widget->parentWidget()->inherits("QAbstractSpinBox")
                                         || widget->parentWidget()->inherits("QTabWidget")
                                         || widget->window()->windowType() == Qt::Popup
                                         || widget->objectName().startsWith(u"Scroll")
                                         || widget->objectName().startsWith(u"qt_");
            if (widget->focusPolicy() & Qt::TabFocus && !widget->focusProxy() && !isPartOfAnother)
                QVERIFY2(!widget->accessibleName().isEmpty() || widget->property("text").isValid(),
                         widget->metaObject()->className());
        }
    }
};

REGISTER_SUITE(BrowsingTest)

} // namespace proofsheet::test

#include "BrowsingTest.moc"

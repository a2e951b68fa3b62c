#include "model/transforms/Tensor.h"
#include "tests/support/harness/Driver.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QListWidget>
#include <QPlainTextEdit>

namespace proofsheet::test {

class PreviewingTest : public Suite {
    Q_OBJECT

    static QString pipelineText(const Driver& user)
    {
        return user.get<QPlainTextEdit>("Pipeline as text").toPlainText();
    }

    static ViewedScenePtr after(const Driver& user, const std::function<bool(const Scene&)>& isExpected)
    {
        auto& canvas = user.get<Canvas>("Transformed image");
        waitUntil([&] { return canvas.scene() && isExpected(canvas.scene()->scene); });
        return canvas.scene();
    }

private slots:
    void aSliderMovesTheViewerAndTheGrid()
    {
        Driver user(samplePath("coco"));
        user.press("Alt+4");
        user.trigger("center_crop");
        user.settle();
        const QImage grid = user.grid().grab().toImage();
        user.get<QAbstractSlider>("size").setFocus();
        user.press("Left Left PgDown");
        COMPARE_TEXT(pipelineText(user), "center_crop(172)");
        user.settle();
        QVERIFY(user.grid().grab().toImage() != grid);

        user.press("Alt+0 Return");
        const Scene& source = after(user, [](const Scene&) { return true; })->scene;
        QCOMPARE(source.size, QSize(172, 172));
        const QImage expected = user.session.focus.scene()->scene.pixels.copy(234, 128, 172, 172);
        QCOMPARE(after(user, [&](const Scene& scene) { return scene.pixels == expected; })->scene.pixels,
                 expected);
    }

    void stepsSwitchOffMoveAndStop()
    {
        Driver user(samplePath("coco"));
        user.press("Return Alt+4");
        user.trigger("ImageNet evaluation");
        QCOMPARE(after(user, [](const Scene& scene) { return bool(scene.tensor); })->scene.tensor->size,
                 QSize(224, 224));
        user.clickButton("Stop at this step");
        after(user, [](const Scene& scene) { return scene.size == QSize(382, 256); });
        user.click(user.get("Move the step down"));
        QVERIFY(pipelineText(user).startsWith(u"center_crop(224), resize(256)"));
        user.get("Steps").setFocus();
        user.press("Space");
        QVERIFY(pipelineText(user).startsWith(u"center_crop(224), to_tensor"));

        user.trigger("Save Pipeline");
        user.chooseFile(at("p.json"));
        waitUntil([this] { return QFile::exists(at("p.json")); });
        user.trigger("Remove All Steps");
        user.trigger("Load Pipeline");
        user.chooseFile(at("p.json"));
        QCOMPARE(user.get<QListWidget>("Steps").item(1)->checkState(), Qt::Unchecked);
        user.trigger("Copy as torchvision");
        VERIFY_HAS(QGuiApplication::clipboard()->text(), "v2.CenterCrop(224)");
    }

    void typedTextAppliesAndMistakesAreNamed()
    {
        Driver user(samplePath("coco"));
        user.press("Return Alt+4");
        user.type(u"random_crop(64), to_tensor(divide=false), normalize"_s);
        user.waitForText("255");
        const QImage first = after(user, [](const Scene& scene) { return bool(scene.tensor); })->scene.pixels;
        user.press("Alt+0 R");
        after(user, [&](const Scene& scene) { return scene.tensor && scene.pixels != first; });
        user.press("Alt+4");
        user.type(u", hflpi"_s);
        user.waitForText("Did you mean \"hflip\"?");
    }

    void theCostLeadsToTheObjects()
    {
        Driver user({.open = {samplePath("coco")}, .transform = u"center_crop(200)"_s});
        user.press("Alt+4");
        user.clickRow("Cost to the labels", "tree", 1);
        user.settle();
        COMPARE_TEXT(user.query(), "class = tree and fate = removed");
        QCOMPARE(user.session.objects.rowCount(),
                 user.session.previewer.cost()->byClass[3].counts[LabelCost::Removed]);
        user.clickButton("Measure Mean");
        user.waitForText("normalize(mean=[0.");
    }
};

REGISTER_SUITE(PreviewingTest)

} // namespace proofsheet::test

#include "PreviewingTest.moc"

#include "tests/support/harness/Datasets.h"
#include "tests/support/harness/Driver.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialog>
#include <QLineEdit>
#include <QScrollBar>
#include <QToolButton>

namespace proofsheet::test {

/// Does things in any order without waiting for them. PROOFSHEET_WALK_STEPS and PROOFSHEET_WALK_SEED set a
/// longer walk.
class RandomWalkTest : public Suite {
    Q_OBJECT

    template <class List>
    auto anyOf(const List& list)
    {
        return list[m_random.between(0, int(std::size(list)) - 1)];
    }

    void clickAnywhere(Driver& user)
    {
        const QPoint point{m_random.between(0, user.window.width() - 1),
                           m_random.between(30, user.window.height() - 1)};
        QWidget* widget = user.window.childAt(point);
        // A button with a menu would wait in an event loop of its own.
        if (const auto* button = qobject_cast<QToolButton*>(widget); widget && !(button && button->menu()))
            user.click(*widget, widget->mapFrom(&user.window, point));
    }

    void startExport(Driver& user)
    {
        waitUntil([&] { return !user.session.browser.isBusy(); });
        user.press("Ctrl+E");
        // The message of an opening that failed may have come first.
        if (!user.find<QLineEdit>("Folder"))
            return;
        QDir(at("out")).removeRecursively();
        user.get<QLineEdit>("Folder").setText(at("out"));
        user.get("Format").setFocus();
        user.press(anyOf(std::array{"Home", "Down", "End", "Down Down"}));
        user.press("Return");
        QTest::qWait(m_random.between(0, 40));
    }

    void step(Driver& user)
    {
        static const QStringList queries =
            u"|class = person|area < 900 and not crowd|tag != reject|finding = box-empty|match = fp|score > "
            u"0.8|Smiling|"
            "fate = removed|brightness < 90|objects = 0|split = val|park_00|((|object_tag = keep|object_finding = label-missing"_s
                .split(u'|');
        static const QStringList keys =
            u"Right Left Down Up End Home PgDown Return Return Esc Shift+Down Ctrl+A Ctrl+1 Ctrl+2 Ctrl+3 "
            u"Ctrl+4 Ctrl+5 K X R B M P H D 0 1 + - "
            "Ctrl+Z Ctrl+Y Alt+Left Alt+Right Alt+2 Alt+3 Alt+4 Alt+0 Ctrl+0 Ctrl+C F5 F8 F9 Tab"_s.split(
                u' ');
        const int kind = m_random.between(0, 99);
        if (kind < 4 || !user.session.browser.isOpen())
            return user.drop(at(anyOf(
                std::array{"set/coco", "set/coco", "set/voc", "set/celeba", "set/t.csv", "set/nothing"})));
        if (kind < 8)
            return user.drop(at("set/coco-predictions.json"));
        if (kind < 18)
            return user.session.browser.setFilter(
                {anyOf(queries), anyOf(std::array{u""_s, u""_s, u"area"_s, u"name"_s, u"score"_s})});
        if (kind < 24)
            return user.trigger(
                anyOf(std::array{"ImageNet training", "Detection letterbox", "rotate", "color_jitter",
                                 "normalize", "Remove All Steps", "Remove All Steps"}));
        if (kind < 26)
            return user.session.checker.scanPixels();
        if (kind < 28)
            return user.session.jobs.running().isEmpty() ? user.press("Ctrl+W")
                                                         : user.session.jobs.running().first()->cancel();
        if (kind < 30)
            return startExport(user);
        if (kind < 34)
            return anyOf(user.pages.findChildren<QScrollBar*>())->setValue(m_random.between(0, 2000));
        if (kind < 35)
            return user.window.resize(QSize{m_random.between(700, 1500), m_random.between(400, 900)});
        kind < 58 ? clickAnywhere(user) : user.press(qPrintable(anyOf(keys)));
    }

    Random m_random{qEnvironmentVariable("PROOFSHEET_WALK_SEED", u"1"_s).toULongLong()};

private slots:
    void endsInASoundStateAndLeavesTheDataAlone()
    {
        copyFolder(samplePath(""), at("set"));
        put("set/t.csv", "id,y,x\n1,a,5\n2,b,-1\n");
        const QByteArray before = fingerprintOf(at("set"));
        auto user = std::make_unique<Driver>(at("set/coco"));
        for (int left = qEnvironmentVariable("PROOFSHEET_WALK_STEPS", u"1500"_s).toInt(); left > 0; --left) {
            step(*user);
            QTest::qWait(m_random.chance(0.3) ? m_random.between(0, 25) : 0);
            while (QWidget* top = QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                                                    : QApplication::activeModalWidget())
                top->close();
            if (m_random.chance(0.005)) {
                user->window.close();
                user.reset();
                user = std::make_unique<Driver>();
            }
        }
        user->window.open({.open = {at("set/coco")}, .filter = {u"split = val"_s}});
        user->settle();
        VERIFY_HAS(user->counts(), "14 of 42 images");
        QCOMPARE(fingerprintOf(at("set")), before);
    }
};

REGISTER_SUITE(RandomWalkTest)

} // namespace proofsheet::test

#include "RandomWalkTest.moc"

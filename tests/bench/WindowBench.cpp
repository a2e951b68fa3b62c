#include "tests/bench/WindowBench.h"

#include "views/charts/ChartBoard.h"

#include <QComboBox>
#include <QLineEdit>
#include <QScrollBar>
#include <QStatusBar>

namespace proofsheet::bench {

WindowBench::WindowBench(Stopwatch& stopwatch, const QString& path)
    : m_stopwatch(stopwatch), m_user(Request(), {1920, 1080})
{
    for (const GridView* grid : m_user.window.findChildren<GridView*>())
        connect(grid, &GridView::painted, this, [this] { ++m_gridPaints; });
    for (const Canvas* canvas : m_user.window.findChildren<Canvas*>())
        connect(canvas, &Canvas::painted, this, [this, canvas] { m_canvasPaints += int(canvas->isDrawn()); });
    // Eight columns and a little under eight rows.
    m_user.window.statusBar()->findChild<QAbstractSlider*>()->setValue(166);
    m_stopwatch.time(
        "open to a full grid", 1, [&](int) { m_user.window.open({{path}}); },
        [this] { return gridIsDone(); });
    m_stopwatch.timeFurther("open to the findings",
                            [this] { return bool(m_user.session.browser.shown().snapshot().findings); });
    pause();
}

bool WindowBench::gridIsDone() const
{
    const auto* grid = qobject_cast<GridView*>(m_user.pages.currentWidget());
    return m_gridPaints > 0 && m_user.session.browser.isOpen() && !m_user.session.browser.isBusy() && grid
           && grid->isFullyPainted();
}

/// As long as a quick user would, which lets prefetching finish.
void WindowBench::pause()
{
    m_user.settle();
    QTest::qWait(250);
    m_gridPaints = m_canvasPaints = 0;
}

void WindowBench::send(const char* key)
{
    const QKeyCombination combination = QKeySequence(toText(key))[0];
    QTest::keyClick(m_user.window.focusWidget(), combination.key(), combination.keyboardModifiers());
}

void WindowBench::browse()
{
    const auto rest = [this] { pause(); };
    QScrollBar* bar = m_user.grid().verticalScrollBar();
    m_stopwatch.time(
        "scroll, a frame", 200,
        [&](int) {
            m_gridPaints = 0;
            bar->setValue((bar->value() + 48) % bar->maximum());
        },
        [this] { return m_gridPaints > 0; }, [] { QTest::qWait(10); });
    pause();
    Random random(1);
    m_stopwatch.time(
        "jump", 9, [&](int) { m_user.pages.goTo(random.between(1, m_user.pages.itemCount() - 1)); },
        [this] { return gridIsDone(); }, rest);

    m_user.press("Home Return");
    const Canvas& canvas = m_user.pages.viewer().canvas();
    test::waitUntil([&] { return canvas.isDrawn(); });
    pause();
    m_stopwatch.time(
        "next image", 9, [this](int) { send("Right"); },
        [&] {
            return m_canvasPaints > 0 && canvas.scene() && canvas.scene() == m_user.session.focus.scene();
        },
        rest);
    m_user.press("Esc");
    pause();
}

void WindowBench::filter()
{
    Browser& browser = m_user.session.browser;
    const bool hasFaces = browser.dataset().format == "celeba"_L1;
    const auto rest = [this] { pause(); };
    const auto isShown = [&] { return !browser.isBusy() && m_gridPaints > 0; };
    connect(&browser, &Browser::shownChanged, this, [this] { m_gridPaints = 0; });
    m_stopwatch.time(
        "filter", 7,
        [&](int round) {
            browser.setQuery(hasFaces ? phrase("Smiling and not Eyeglasses and identity > %1", round * 99)
                                      : phrase("class = %1 and area < %2 and not crowd",
                                               query::quoted(browser.dataset().categories[0].name),
                                               QString::number(1024 << round)));
        },
        isShown, rest);
    m_stopwatch.time(
        "sort", 6,
        [&](int round) {
            browser.setFilter({{}, hasFaces ? u"identity"_s : u"area"_s, round % 2 == 0});
        },
        isShown, rest);
    m_stopwatch.time(
        "crops", 1, [this](int) { send("Ctrl+2"); }, [this] { return gridIsDone(); }, rest);
    m_stopwatch.time(
        "table", 1, [this](int) { send("Ctrl+3"); }, [] { return true; }, rest);

    m_user.press("Ctrl+4");
    bool hasCharts = false;
    const QObject listening;
    connect(&m_user.get<ChartBoard>("Statistics"), &ChartBoard::chartsChanged, &listening,
            [&] { hasCharts = true; });
    test::waitUntil([&] { return hasCharts || !m_user.get<ChartBoard>("Statistics").charts().isEmpty(); });
    m_stopwatch.time(
        "statistics", 5,
        [&](int round) {
            hasCharts = false;
            browser.setFilter({phrase(hasFaces ? "identity != %1" : "objects != %1", round + 5)});
        },
        [&] { return hasCharts; }, rest);
    m_user.press("Ctrl+0 Ctrl+1");
    pause();
}

void WindowBench::scan()
{
    m_stopwatch.time(
        "pixel scan", 1, [this](int) { m_user.session.checker.scanPixels(); },
        [this] { return bool(m_user.session.browser.shown().snapshot().measures); }, [this] { pause(); });
}

void WindowBench::transform()
{
    const auto rest = [this] { pause(); };
    Previewer& previewer = m_user.session.previewer;
    m_user.press("Alt+4");
    previewer.setPipeline(
        test::must(Pipeline::parse(u"resize(256), center_crop(224), to_tensor, normalize"_s)));
    pause();
    const auto slide = [this](int round) { m_user.get<QAbstractSlider>("size").setValue(260 + 8 * round); };
    m_stopwatch.time(
        "slider, grid", 7, slide, [this] { return gridIsDone(); }, rest);

    m_user.press("Alt+0 Return");
    pause();
    auto& after = m_user.get<Canvas>("Transformed image");
    ViewedScenePtr before;
    ViewedScenePtr painted;
    const QObject listening;
    connect(&after, &Canvas::painted, &listening,
            [&] { painted = after.isDrawn() ? after.scene() : painted; });
    m_stopwatch.time(
        "slider, viewer", 7,
        [&](int round) {
            painted = before = after.scene();
            slide(round + 9);
        },
        [&] { return painted != before; }, rest);
    m_user.press("Esc");
    previewer.setPipeline({});
    pause();
}

void WindowBench::predict(const QString& file)
{
    const Browser& browser = m_user.session.browser;
    const auto rest = [this] { pause(); };
    m_stopwatch.time(
        "load predictions", 1, [&](int) { m_user.drop(file); },
        [&] { return browser.shown().snapshot().matches && gridIsDone(); }, rest);
    m_user.search(u"match = fp"_s);
    pause();
    double wanted = 0;
    connect(&browser, &Browser::shownChanged, this, [this] { m_gridPaints = 0; });
    m_stopwatch.time(
        "score slider", 7,
        [&](int round) {
            m_user.get<QAbstractSlider>("Least score").setValue(round * 3);
            wanted = m_user.session.comparer.thresholds().score;
        },
        [&] { return browser.shown().snapshot().matches->thresholds.score == wanted && m_gridPaints > 0; },
        rest);
    m_user.press("Ctrl+0");
    pause();
    m_stopwatch.time(
        "evaluation", 1, [this](int) { send("Ctrl+5"); },
        [this] { return m_user.find("COCO summary") != nullptr; }, rest);
    m_user.press("Ctrl+1");
}

void WindowBench::exportTo(const QString& prefix)
{
    std::optional<QTemporaryDir> folder;
    QString target;
    m_user.search(u"class = person"_s);
    const auto fillIn = [&] {
        target = folder.emplace(prefix).filePath(u"export"_s);
        m_user.press("Ctrl+E");
        m_user.get<QComboBox>("Images").setCurrentIndex(2);
        m_user.get<QLineEdit>("Folder").setText(target);
        m_user.waitForText("What will be written");
    };
    fillIn();
    m_stopwatch.time(
        "export", 5, [this](int) { m_user.clickButton("Export"); }, [&] { return QFile::exists(target); },
        [&] {
            pause();
            m_user.clickButton("Close");
            fillIn();
        });
}

void WindowBench::scrollFar()
{
    constexpr int fifth = 20'000;
    QScrollBar* bar = m_user.grid().verticalScrollBar();
    for (int part = 1; part <= 5; ++part) {
        while (m_user.grid().indexAt({20, 60}).row() < part * fifth && bar->value() < bar->maximum()) {
            m_gridPaints = 0;
            bar->setValue(bar->value() + bar->pageStep());
            test::waitUntil([this] { return gridIsDone(); });
        }
        std::printf("memory after %d images\t0\t0\t0\t%.0f\n", part * fifth, residentMegabytes(false));
    }
}

} // namespace proofsheet::bench

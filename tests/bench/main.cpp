#include "model/checks/PixelMeasures.h"
#include "model/transforms/LabelCost.h"
#include "tests/bench/WindowBench.h"
#include "tests/support/harness/Datasets.h"

#include <QSettings>

using namespace proofsheet;
using namespace proofsheet::bench;

namespace {

/// Work that no window or command shows by itself.
void timeKernels(Stopwatch& stopwatch, const QString& path)
{
    const auto atOnce = [] { return true; };
    const test::Loaded dataset(path);
    const Scene scene = dataset.scene(0);
    const Transform transform{
        test::must(Pipeline::parse(u"resize(256), center_crop(224), to_tensor, normalize"_s))};
    stopwatch.time(
        "1,000 transforms on one core", 5,
        [&](int) {
            for (int round = 0; round < 1000; ++round)
                transformPixels(scene.pixels, scene.size, *transform.planFor(*dataset, 0, scene.size),
                                {.wantsPicture = false, .wantsTensor = true});
        },
        atOnce);

    Progress progress;
    stopwatch.time(
        "label cost", 5, [&](int) { test::must(LabelCost::of(*dataset, transform, progress)); }, atOnce);

    Random random(1);
    PixelMeasures measures{std::vector<PixelMeasure>(1'000'000)};
    for (PixelMeasure& measure : measures.measures)
        measure = {.contentHash = random.next(),
                   .perceptualHash = random.next(),
                   .contrast = 40,
                   .state = PixelMeasure::Sound};
    stopwatch.time(
        "group a million hashes", 3, [&](int) { groupDuplicates(measures, 5); }, atOnce);
}

} // namespace

/// Usage: proofsheet-bench DATASET [browse] [filter] [scan] [transform] [predict=FILE] [export=PREFIX]
/// [scroll-far], or DATASET kernels
int main(int argc, char** argv)
try {
    const QTemporaryDir home;
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    qputenv("QT_NO_GUI_THREADPOOL", "1");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, home.path());
    QCoreApplication::setOrganizationName(u"proofsheet"_s);
    Stopwatch stopwatch(argc, argv);
    applyTheme(Theme::Dark);
    const QStringList arguments = QCoreApplication::arguments();
    if (arguments.value(2) == "kernels"_L1) {
        timeKernels(stopwatch, arguments[1]);
        return 0;
    }
    WindowBench bench(stopwatch, arguments.value(1));
    for (const QString& argument : arguments.mid(2)) {
        const QString value = argument.section(u'=', 1);
        const std::map<QString, std::function<void()>> parts{{u"browse"_s, [&] { bench.browse(); }},
                                                             {u"filter"_s, [&] { bench.filter(); }},
                                                             {u"scan"_s, [&] { bench.scan(); }},
                                                             {u"transform"_s, [&] { bench.transform(); }},
                                                             {u"predict"_s, [&] { bench.predict(value); }},
                                                             {u"export"_s, [&] { bench.exportTo(value); }},
                                                             {u"scroll-far"_s, [&] { bench.scrollFar(); }}};
        parts.at(argument.section(u'=', 0, 0))();
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}

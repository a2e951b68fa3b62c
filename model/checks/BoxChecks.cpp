#include "model/checks/Check.h"

#include "model/checks/BoxConvention.h"

namespace proofsheet {
namespace {

/// The boxes that an annotator drew and that have an area.
void forEachProperBox(const CheckRun& run, RowRange objects, const auto& visit)
{
    for (const Row object : objects) {
        if (run.hasTrustedBox(object) && run.objects.box[object].isProper()
            && !run.objects.has(object, ObjectTable::DerivedBox))
            visit(object, run.objects.box[object]);
    }
}

void forEachProperBox(const CheckRun& run, const auto& visit)
{
    forEachProperBox(run, rowsUpTo(run.objects.size()), visit);
}

QString describeBox(const CheckRun& run, Row object)
{
    const Box& box = run.objects.box[object];
    return phrase("the %1 box of %2 × %3 px", run.className(object), box.width, box.height);
}

void findConventions(CheckRun& run)
{
    for (Finding& finding : findBoxConventions(run.dataset))
        run.report(std::move(finding));
}

void findEmptyBoxes(CheckRun& run)
{
    for (const Row object : rowsUpTo(run.objects.size())) {
        const Box& box = run.objects.box[object];
        if (run.hasTrustedBox(object) && !box.isProper())
            run.reportObject(object, describeBox(run, object)
                                         + (box.isFinite() ? " has no area"_L1
                                                           : " has a value that is not a finite number"_L1));
    }
}

void findTinyBoxes(CheckRun& run)
{
    std::vector<Row> alreadyEmpty;
    for (const Finding& finding : run.dataset.findings) {
        if (finding.check == "box-empty")
            alreadyEmpty.push_back(finding.object);
    }
    forEachProperBox(run, [&](Row object, const Box& box) {
        if (std::min(box.width, box.height) < run.threshold
            && !std::ranges::binary_search(alreadyEmpty, object))
            run.reportObject(object, describeBox(run, object) + " is tiny"_L1, -box.area());
    });
}

void findBoxesOutside(CheckRun& run)
{
    forEachProperBox(run, [&](Row object, const Box& box) {
        const QSize image = run.imageSizeOf(object);
        const double excess =
            std::max({-box.x, -box.y, box.right() - image.width(), box.bottom() - image.height()});
        if (!image.isEmpty() && excess > run.threshold + 1e-9) {
            run.reportObject(object,
                             phrase("%1 reaches %2 px outside the %3 × %4 image", describeBox(run, object),
                                    excess, image.width(), image.height()),
                             excess);
        }
    });
}

void findExtremeAspects(CheckRun& run)
{
    forEachProperBox(run, [&](Row object, const Box& box) {
        const double aspect = std::max(box.width, box.height) / std::min(box.width, box.height);
        if (aspect > run.threshold)
            run.reportObject(
                object,
                phrase("%1 is %2 times as long as it is thick", describeBox(run, object), std::round(aspect)),
                aspect);
    });
}

/// Sweeps each image from left to right. Two boxes that overlap this much start close together, so
/// few pairs are compared even among thousands.
void findOverlaps(CheckRun& run, bool sameClass)
{
    const ObjectTable& objects = run.objects;
    std::vector<Row> sweep;
    for (const Row sample : rowsUpTo(run.samples.size())) {
        sweep.clear();
        forEachProperBox(run, objects.ofSample[sample], [&](Row object, const Box&) {
            if (!objects.has(object, ObjectTable::Crowd))
                sweep.push_back(object);
        });
        std::ranges::sort(sweep, {}, [&](Row object) { return std::pair(objects.box[object].x, object); });
        for (size_t i = 0; i < sweep.size(); ++i) {
            if (sweep[i] == noRow)
                continue;
            const Box& box = objects.box[sweep[i]];
            for (Row& other : std::span(sweep).subspan(i + 1)) {
                if (other == noRow)
                    continue;
                if (objects.box[other].x > box.x + box.width * (1 - run.threshold))
                    break;
                const double overlap = intersectionOverUnion(box, objects.box[other]);
                if (overlap < run.threshold - 1e-12
                    || sameClass != (objects.category[other] == objects.category[sweep[i]]))
                    continue;
                const auto [first, later] = std::minmax({sweep[i], other});
                run.report(
                    {.message = sameClass
                                    ? phrase("%1 is there twice (IoU %2)", describeBox(run, later), overlap)
                                    : phrase("%1 is also labelled %2 (IoU %3)", describeBox(run, later),
                                             run.className(first), overlap),
                     .sample = sample,
                     .object = later,
                     .weight = overlap,
                     .moreObjects = {first}});
                // Ten copies of a box are nine findings, and the earliest is the one to keep.
                sweep[i] = first;
                other = noRow;
            }
        }
    }
}

double medianOf(std::vector<double>& values)
{
    const auto middle = values.begin() + qsizetype(values.size() / 2);
    std::ranges::nth_element(values, middle);
    return *middle;
}

void findOutliers(CheckRun& run)
{
    constexpr size_t fewestExamples = 20;
    constexpr double deviationPerMedian = 1.4826;
    const double leastFactor = std::log(3.0);
    std::vector<std::vector<std::pair<Row, double>>> byClass(run.dataset.categories.size());
    forEachProperBox(run, [&](Row object, const Box& box) {
        const QSize image = run.imageSizeOf(object);
        if (!image.isEmpty() && !run.objects.has(object, ObjectTable::Crowd))
            byClass[run.objects.category[object]].emplace_back(
                object, std::log(box.area() / double(pixelCount(image))) / 2);
    });
    for (const auto& sizes : byClass) {
        if (sizes.size() < fewestExamples)
            continue;
        std::vector<double> values(sizes.size());
        std::ranges::transform(sizes, values.begin(), [](const auto& entry) { return entry.second; });
        const double median = medianOf(values);
        for (double& value : values)
            value = std::abs(value - median);
        const double limit = std::max(leastFactor, run.threshold * deviationPerMedian * medianOf(values));
        for (const auto& [object, size] : sizes) {
            if (const double distance = std::abs(size - median); distance > limit) {
                run.reportObject(object,
                                 phrase("%1 is %2 times %3 than is usual for its class",
                                        describeBox(run, object), std::round(std::exp(distance)),
                                        size > median ? "larger" : "smaller"),
                                 distance);
            }
        }
    }
}

} // namespace

std::vector<Check> boxChecks()
{
    using enum Severity;
    return {
        {"box-convention", Error, "Boxes in another convention",
         "Every box is read in the wrong place, and the model learns nothing.", findConventions},
        {"box-empty", Error, "Boxes with no area", "The loss becomes NaN, or the framework raises an error.",
         findEmptyBoxes},
        {"box-outside",
         Warning,
         "Boxes outside the image",
         "Augmentation libraries reject them, and Ultralytics drops the whole image.",
         findBoxesOutside,
         nullptr,
         {1, 1e6, "pixels beyond the edge"}},
        {"box-duplicate",
         Warning,
         "Duplicate boxes",
         "The object counts twice in the loss, and one copy is always scored as missed.",
         [](CheckRun& run) { findOverlaps(run, true); },
         nullptr,
         {0.95, 1, "IoU of two boxes of one class"}},
        {"box-conflict",
         Warning,
         "One box under two classes",
         "The model is punished whichever class it picks.",
         [](CheckRun& run) { findOverlaps(run, false); },
         nullptr,
         {0.95, 1, "IoU of two boxes of different classes"}},
        {"box-tiny",
         Warning,
         "Tiny boxes",
         "They vanish when the image is resized, and are often stray clicks.",
         findTinyBoxes,
         nullptr,
         {2, 1e6, "pixels on the shorter side"}},
        {"box-aspect",
         Warning,
         "Very thin boxes",
         "No anchor fits them, and they are often a slip of the mouse.",
         findExtremeAspects,
         nullptr,
         {20, 1e6, "longer side over shorter side"}},
        {"box-outlier",
         Warning,
         "Unusual size for the class",
         "The box or its class is probably wrong.",
         findOutliers,
         nullptr,
         {5, 100,
          "robust standard deviations of the log size, in a class of 20 or more, and at least a factor of "
          "3"}},
    };
}

} // namespace proofsheet

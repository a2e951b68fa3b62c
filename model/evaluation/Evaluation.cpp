#include "model/evaluation/Evaluation.h"

#include "model/base/Parallel.h"
#include "model/evaluation/ImageMatching.h"

namespace proofsheet {
namespace {

using namespace evaluation;

/// One area range and one limit on the predictions per image and class.
struct Setting {
    size_t area;
    size_t most;

    bool operator==(const Setting&) const = default;
};

struct FigureSpec {
    const char* key;
    bool isPrecision;
    /// A place among the thresholds, or -1 for all of them.
    int level;
    Setting setting;
};

std::vector<FigureSpec> figureSpecs(IouKind kind)
{
    const size_t most = mostPredictions(kind);
    if (kind == IouKind::Keypoints) {
        return {{"AP", true, -1, {0, most}},   {"AP50", true, 0, {0, most}},  {"AP75", true, 5, {0, most}},
                {"APm", true, -1, {2, most}},  {"APl", true, -1, {3, most}},  {"AR", false, -1, {0, most}},
                {"AR50", false, 0, {0, most}}, {"AR75", false, 5, {0, most}}, {"ARm", false, -1, {2, most}},
                {"ARl", false, -1, {3, most}}};
    }
    return {{"AP", true, -1, {0, most}},   {"AP50", true, 0, {0, most}},  {"AP75", true, 5, {0, most}},
            {"APs", true, -1, {1, most}},  {"APm", true, -1, {2, most}},  {"APl", true, -1, {3, most}},
            {"AR1", false, -1, {0, 1}},    {"AR10", false, -1, {0, 10}},  {"AR100", false, -1, {0, most}},
            {"ARs", false, -1, {1, most}}, {"ARm", false, -1, {2, most}}, {"ARl", false, -1, {3, most}}};
}

QString describeFigure(const FigureSpec& spec)
{
    const QString level = spec.level < 0 ? u"0.50:0.95"_s : QString::number(0.5 + 0.05 * spec.level, 'f', 2);
    return phrase("Average %1 @[ IoU=%2 | area=%3 | maxDets=%4 ]",
                  spec.isPrecision ? "Precision  (AP)" : "Recall     (AR)", level.leftJustified(9),
                  toText(std::array{"all", "small", "medium", "large"}[spec.setting.area]).rightJustified(6),
                  QString::number(spec.setting.most).rightJustified(3));
}

struct Curve {
    std::vector<double> precision = std::vector<double>(Evaluation::recallLevels);
    double recall = 0;

    double averagePrecision() const
    {
        return std::reduce(precision.begin(), precision.end()) / double(precision.size());
    }
};

/// `predictions` are a class's, by falling score.
Curve curveOf(const std::vector<Scored>& predictions, qint64 truths, Setting setting, size_t level)
{
    // Precision only rises at a hit, so the hits are the only points that matter.
    std::vector<double> atHits;
    double counted = 0;
    for (const Scored& prediction : predictions) {
        if (prediction.rank >= setting.most || (prediction.ignored[setting.area] >> level & 1))
            continue;
        ++counted;
        if (prediction.matched[setting.area] >> level & 1)
            atHits.push_back(double(atHits.size() + 1) / (counted + std::numeric_limits<double>::epsilon()));
    }
    for (size_t hit = atHits.size(); hit-- > 1;)
        atHits[hit - 1] = std::max(atHits[hit - 1], atHits[hit]);
    Curve curve{.recall = double(atHits.size()) / double(truths)};
    size_t hit = 0;
    for (size_t step = 0; step < Evaluation::recallLevels; ++step) {
        while (hit < atHits.size() && double(hit + 1) / double(truths) < double(step) * 0.01)
            ++hit;
        curve.precision[step] = hit < atHits.size() ? atHits[hit] : 0;
    }
    return curve;
}

/// A class's value for each figure, and its curves.
std::vector<double> scoreClass(std::vector<Scored>& predictions, const std::array<qint64, areaCount>& truths,
                               const std::vector<FigureSpec>& specs, Evaluation::ClassResult& result)
{
    std::ranges::stable_sort(predictions, std::greater(), &Scored::score);
    std::map<std::pair<size_t, size_t>, std::vector<Curve>> curvesOf;
    std::vector<double> values;
    for (const FigureSpec& spec : specs) {
        std::vector<Curve>& curves = curvesOf[{spec.setting.area, spec.setting.most}];
        while (truths[spec.setting.area] > 0 && curves.size() < thresholdCount)
            curves.push_back(curveOf(predictions, truths[spec.setting.area], spec.setting, curves.size()));
        const std::span used =
            spec.level < 0 || curves.empty() ? std::span(curves) : std::span(curves).subspan(spec.level, 1);
        double total = 0;
        for (const Curve& curve : used)
            total += spec.isPrecision ? curve.averagePrecision() : curve.recall;
        values.push_back(used.empty() ? -1 : total / double(used.size()));
    }
    result = {truths[0], values[0], values[1], values[2]};
    for (Curve& curve : curvesOf[{0, specs.front().setting.most}])
        result.curves.push_back(std::move(curve.precision));
    return values;
}

void summarise(const std::vector<Tallies>& parts, Evaluation& evaluation)
{
    const size_t classes = evaluation.classes.size();
    std::vector<std::vector<Scored>> byClass(classes);
    std::vector<std::array<qint64, areaCount>> truths(classes);
    for (const Tallies& part : parts) {
        for (const Scored& prediction : part.predictions)
            byClass[prediction.category].push_back(prediction);
        for (size_t category = 0; category < classes; ++category)
            std::ranges::transform(truths[category], part.truths[category], truths[category].begin(),
                                   std::plus());
    }
    const std::vector<FigureSpec> specs = figureSpecs(evaluation.kind);
    std::vector<std::vector<double>> values(classes);
    parallelFor(classes, [&](size_t category) {
        values[category] =
            scoreClass(byClass[category], truths[category], specs, evaluation.classes[category]);
    });
    for (size_t figure = 0; figure < specs.size(); ++figure) {
        double total = 0;
        int count = 0;
        for (const std::vector<double>& ofClass : values) {
            total += std::max(0.0, ofClass[figure]);
            count += ofClass[figure] >= 0 ? 1 : 0;
        }
        evaluation.figures.push_back(
            {toText(specs[figure].key), describeFigure(specs[figure]), count > 0 ? total / count : -1});
    }
}

void describeScope(const Snapshot& snapshot, const std::vector<Row>& images, Evaluation& evaluation)
{
    const Dataset& dataset = *snapshot.dataset;
    qint64 truths = 0;
    qint64 predictions = 0;
    SplitSet splits = 0;
    bool hasIdZero = false;
    for (const Row sample : images) {
        truths += dataset.objects.ofSample[sample].size();
        predictions += snapshot.predictionsOf(sample).size();
        splits |= dataset.samples.splits[sample];
        for (const Row object : dataset.objects.ofSample[sample])
            hasIdZero = hasIdZero || dataset.objects.id[object] == 0;
    }
    evaluation.images = qint64(images.size());
    evaluation.scope = phrase("%1%2, with %3 and %4", counted(evaluation.images, "image"),
                              splits == 0 ? QString() : u" of "_s + listed(dataset.splitsIn(splits)),
                              counted(truths, "object"), counted(predictions, "prediction"));
    if (hasIdZero)
        evaluation.notes.append(
            u"An annotation has the id 0. pycocotools scores a match to it as a miss; here it counts, so the figures can be higher."_s);
}

bool anyHas(const ObjectTable& objects, ObjectTable::Trait trait)
{
    return objects.anyHas(rowsUpTo(objects.size()), trait);
}

} // namespace

QStringList iouKindNames()
{
    return {u"bbox"_s, u"segm"_s, u"keypoints"_s};
}

IouKind naturalIouKind(const Predictions& predictions)
{
    if (predictions.hasOwnBoxes)
        return IouKind::Box;
    return anyHas(predictions.dataset.objects, ObjectTable::HasMask) ? IouKind::Mask : IouKind::Keypoints;
}

Result<Evaluation> evaluate(const Snapshot& snapshot, std::span<const Row> samples, IouKind kind,
                            Progress& progress)
{
    const Dataset& dataset = *snapshot.dataset;
    const ObjectTable::Trait needed =
        std::array{ObjectTable::HasBox, ObjectTable::HasMask, ObjectTable::HasDetail}[size_t(kind)];
    if (!anyHas(snapshot.predictedObjects(), needed)
        || (dataset.objects.size() > 0 && !anyHas(dataset.objects, needed))) {
        return fail(phrase("the %1 no %2",
                           anyHas(snapshot.predictedObjects(), needed) ? "dataset has" : "predictions have",
                           std::array{"boxes", "masks", "keypoints"}[size_t(kind)]));
    }
    std::vector<Row> images;
    std::ranges::copy_if(samples, std::back_inserter(images),
                         [&](Row sample) { return snapshot.predictions->covers[sample]; });
    if (images.empty())
        return fail(u"none of the selected images is in a split that has predictions"_s);
    // Equal scores are ranked by image id, as in pycocotools.
    std::ranges::sort(images, {}, [&](Row sample) {
        return std::pair(isNumeric(dataset.samples.id[sample]) ? dataset.samples.id[sample] : 0, sample);
    });

    constexpr size_t imagesPerPart = 128;
    std::vector<Tallies> parts((images.size() + imagesPerPart - 1) / imagesPerPart);
    const Result<> matched =
        parallelSteps(parts.size(), progress, u"Evaluating"_s, [&](size_t part) -> Result<> {
            parts[part].truths.resize(dataset.categories.size());
            for (size_t i = part * imagesPerPart; i < std::min(images.size(), (part + 1) * imagesPerPart);
                 ++i) {
                if (Result<> done = matchImage(snapshot, images[i], kind, parts[part]); !done)
                    return done;
            }
            return {};
        });
    if (!matched)
        return fail(matched.error());
    Evaluation evaluation{.kind = kind,
                          .classes = std::vector<Evaluation::ClassResult>(dataset.categories.size())};
    summarise(parts, evaluation);
    describeScope(snapshot, images, evaluation);
    return evaluation;
}

} // namespace proofsheet

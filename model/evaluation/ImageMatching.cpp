#include "model/evaluation/ImageMatching.h"

namespace proofsheet::evaluation {
namespace {

constexpr std::array<std::pair<double, double>, areaCount> areaRanges{
    {{0, 1e10}, {0, 1024}, {1024, 9216}, {9216, 1e10}}};
constexpr std::array keypointSigmas{.26, .25, .25,  .35,  .35, .79, .79, .72, .72,
                                    .62, .62, 1.07, 1.07, .87, .87, .89, .89};

/// A truth or a prediction, with what the chosen kind of IoU needs of it.
struct Item {
    qint32 category = 0;
    Box box;
    double area = 0;
    double score = 0;
    bool isCrowd = false;
    bool isIgnored = false;
    Mask mask;
    std::vector<Keypoint> keypoints;

    bool isOutside(size_t range) const
    {
        return area < areaRanges[range].first || area > areaRanges[range].second;
    }
};

double keypointSimilarity(const Item& prediction, const Item& truth)
{
    const bool hasLabels = std::ranges::any_of(truth.keypoints, &Keypoint::isLabelled);
    const Box& box = truth.box;
    double total = 0;
    int count = 0;
    for (size_t i = 0; i < prediction.keypoints.size(); ++i) {
        const QPointF point = prediction.keypoints[i].position;
        if (hasLabels && !truth.keypoints[i].isLabelled())
            continue;
        // Without labelled points, the distance is to a box three times the size.
        const QPointF offset = hasLabels ? point - truth.keypoints[i].position
                                         : QPointF(std::max(0.0, box.x - box.width - point.x())
                                                       + std::max(0.0, point.x() - (box.x + box.width * 2)),
                                                   std::max(0.0, box.y - box.height - point.y())
                                                       + std::max(0.0, point.y() - (box.y + box.height * 2)));
        const double variance = std::pow(keypointSigmas[i] / 10 * 2, 2);
        total += std::exp(-QPointF::dotProduct(offset, offset) / variance
                          / (truth.area + std::numeric_limits<double>::epsilon()) / 2);
        ++count;
    }
    return count > 0 ? total / count : 0;
}

double similarity(const Item& prediction, const Item& truth, IouKind kind)
{
    if (kind == IouKind::Keypoints)
        return keypointSimilarity(prediction, truth);
    const bool byMask = kind == IouKind::Mask;
    if (byMask && prediction.mask.size() != truth.mask.size())
        return 0;
    const double shared =
        byMask ? double(prediction.mask.overlap(truth.mask)) : overlapArea(prediction.box, truth.box);
    if (shared <= 0)
        return 0;
    const double own = byMask ? double(prediction.mask.area()) : prediction.box.area();
    return shared
           / (truth.isCrowd ? own : own + (byMask ? double(truth.mask.area()) : truth.box.area()) - shared);
}

Result<> addShapes(std::vector<Item>& items, const Dataset& holder, Row sample, QSize size, IouKind kind)
{
    Result<SampleShapes> shapes = holder.shapes(sample, size);
    if (!shapes)
        return fail(shapes.error());
    for (size_t i = 0; i < items.size(); ++i) {
        Shape& shape = shapes->objects[i];
        if (kind == IouKind::Mask)
            items[i].mask = shape.pixels(size);
        else if (!shape.keypoints.empty() && shape.keypoints.size() != keypointSigmas.size())
            return fail(phrase("keypoints are scored with COCO's 17 tolerances, but an object here has %1",
                               counted(qint64(shape.keypoints.size()), "keypoint")));
        items[i].keypoints = std::move(shape.keypoints);
    }
    return {};
}

/// The area that pycocotools' loadRes gives a prediction.
double areaOf(const Item& prediction, bool hasOwnBoxes)
{
    if (hasOwnBoxes || prediction.keypoints.empty())
        return hasOwnBoxes || prediction.mask.isEmpty() ? prediction.box.area()
                                                        : double(prediction.mask.area());
    QPolygonF points;
    for (const Keypoint& keypoint : prediction.keypoints)
        points << keypoint.position;
    return Box::from(points.boundingRect()).area();
}

class ClassMatcher {
public:
    ClassMatcher(std::span<const Item> truths, std::span<const Item> predictions, IouKind kind)
        : m_truths(truths)
    {
        m_similarities.reserve(truths.size() * predictions.size());
        for (const Item& prediction : predictions) {
            for (const Item& truth : truths)
                m_similarities.push_back(similarity(prediction, truth, kind));
        }
    }

    void match(std::span<Scored> scored, size_t range)
    {
        // For each truth, the thresholds at which it is taken.
        std::vector<quint16> taken(m_truths.size());
        for (size_t rank = 0; rank < scored.size() && !m_truths.empty(); ++rank) {
            const std::span overlaps =
                std::span(m_similarities).subspan(rank * m_truths.size(), m_truths.size());
            const double highest = std::ranges::max(overlaps);
            for (size_t level = 0; level < thresholdCount && highest >= thresholdAt(level); ++level) {
                const auto bit = quint16(1 << level);
                std::optional<size_t> best = bestFree(overlaps, taken, level, range, false);
                const bool isIgnored = !best;
                if (isIgnored)
                    best = bestFree(overlaps, taken, level, range, true);
                if (!best)
                    continue;
                taken[*best] |= m_truths[*best].isCrowd ? 0 : bit;
                scored[rank].matched[range] |= bit;
                scored[rank].ignored[range] |= isIgnored ? bit : 0;
            }
        }
    }

private:
    /// Computed as numpy.linspace does, to the last bit.
    static double thresholdAt(size_t level)
    {
        return level == thresholdCount - 1 ? 0.95 : 0.5 + double(level) * ((0.95 - 0.5) / 9);
    }

    std::optional<size_t> bestFree(std::span<const double> overlaps, const std::vector<quint16>& taken,
                                   size_t level, size_t range, bool amongIgnored) const
    {
        std::optional<size_t> best;
        double least = thresholdAt(level);
        for (size_t truth = 0; truth < overlaps.size(); ++truth) {
            if (overlaps[truth] >= least && !(taken[truth] >> level & 1)
                && (m_truths[truth].isIgnored || m_truths[truth].isOutside(range)) == amongIgnored) {
                least = overlaps[truth];
                best = truth;
            }
        }
        return best;
    }

    std::span<const Item> m_truths;
    std::vector<double> m_similarities;
};

void matchClass(std::span<const Item> truths, std::span<const Item> predictions, IouKind kind,
                Tallies& tallies)
{
    constexpr quint16 everyThreshold = (1 << thresholdCount) - 1;
    for (size_t rank = 0; rank < predictions.size(); ++rank)
        tallies.predictions.push_back({predictions[rank].score, predictions[rank].category, quint16(rank)});
    const std::span scored = std::span(tallies.predictions).last(predictions.size());
    ClassMatcher matcher(truths, predictions, kind);
    for (size_t range = 0; range < areaCount; ++range) {
        matcher.match(scored, range);
        for (size_t rank = 0; rank < predictions.size(); ++rank)
            scored[rank].ignored[range] |=
                predictions[rank].isOutside(range) ? everyThreshold & ~scored[rank].matched[range] : 0;
    }
}

} // namespace

Result<> matchImage(const Snapshot& snapshot, Row sample, IouKind kind, Tallies& tallies)
{
    const Dataset& dataset = *snapshot.dataset;
    const Predictions& model = *snapshot.predictions;
    std::vector<Item> truths;
    std::vector<Item> predictions;
    for (const Row row : dataset.objects.ofSample[sample]) {
        const bool isCrowd = dataset.objects.has(row, ObjectTable::Crowd);
        truths.push_back({dataset.objects.category[row], dataset.objects.box[row], dataset.objects.area(row),
                          0, isCrowd,
                          isCrowd || (kind == IouKind::Keypoints && dataset.objects.keypoints[row] == 0)});
    }
    for (const Row row : model.dataset.objects.ofSample[sample])
        predictions.push_back(
            {model.dataset.objects.category[row], model.dataset.objects.box[row], 0, model.scores[row]});
    if (kind != IouKind::Box && !predictions.empty()) {
        const QSize size = dataset.samples.imageSize[sample];
        if (Result<> added = addShapes(truths, dataset, sample, size, kind).and_then([&] {
                return addShapes(predictions, model.dataset, sample, size, kind);
            });
            !added)
            return added;
    }
    for (size_t i = 0; i < predictions.size(); ++i) {
        const double declared =
            model.dataset.objects.declaredArea[model.dataset.objects.ofSample[sample].first + i];
        predictions[i].area = kind == IouKind::Box && !std::isnan(declared)
                                  ? declared
                                  : areaOf(predictions[i], model.hasOwnBoxes);
    }
    for (const Item& truth : truths) {
        for (size_t range = 0; range < areaCount; ++range)
            tallies.truths[truth.category][range] += truth.isIgnored || truth.isOutside(range) ? 0 : 1;
    }

    std::ranges::stable_sort(truths, {}, &Item::category);
    std::ranges::stable_sort(predictions, {},
                             [](const Item& item) { return std::pair(item.category, -item.score); });
    for (auto first = predictions.begin(); first != predictions.end();) {
        const auto past =
            std::ranges::upper_bound(first, predictions.end(), first->category, {}, &Item::category);
        const auto ofClass = std::ranges::equal_range(truths, first->category, {}, &Item::category);
        matchClass({ofClass.begin(), ofClass.end()},
                   {first, std::min(size_t(past - first), mostPredictions(kind))}, kind, tallies);
        first = past;
    }
    return {};
}

} // namespace proofsheet::evaluation

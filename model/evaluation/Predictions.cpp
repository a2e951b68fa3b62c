#include "model/evaluation/Predictions.h"

#include "model/base/Parallel.h"

namespace proofsheet {
namespace {

void matchSample(const Snapshot& snapshot, Row sample, Matches& matches)
{
    const ObjectTable& truths = snapshot.dataset->objects;
    const Predictions& predictions = *snapshot.predictions;
    const ObjectTable& predicted = predictions.dataset.objects;
    for (const Row truth : truths.ofSample[sample]) {
        if (!truths.has(truth, ObjectTable::Crowd))
            matches.outcome[truth] = Matches::FalseNegative;
    }
    for (const Row place : predicted.ofSample[sample]) {
        const Row row = predictions.byScore[place];
        if (predictions.scores[row] < matches.thresholds.score)
            break;
        const Box& box = predicted.box[row];
        Row best = noRow;
        double bestOverlap = matches.thresholds.iou;
        bool onCrowd = false;
        for (const Row truth : truths.ofSample[sample]) {
            if (truths.category[truth] != predicted.category[row] || matches.partner[truth] != noRow)
                continue;
            if (truths.has(truth, ObjectTable::Crowd)) {
                onCrowd =
                    onCrowd || overlapArea(box, truths.box[truth]) / box.area() >= matches.thresholds.iou;
            } else if (const double overlap = intersectionOverUnion(box, truths.box[truth]);
                       overlap >= bestOverlap) {
                best = truth;
                bestOverlap = overlap;
            }
        }
        const Row object = truths.size() + row;
        if (best != noRow) {
            matches.outcome[object] = Matches::TruePositive;
            matches.outcome[best] = Matches::None;
            matches.partner[object] = best;
            matches.partner[best] = object;
        } else if (!onCrowd) {
            matches.outcome[object] = Matches::FalsePositive;
        }
    }
}

/// Pairs what is left over across classes.
void findConfusions(const Snapshot& snapshot, Row sample, Matches& matches)
{
    const ObjectTable& truths = snapshot.dataset->objects;
    const ObjectTable& predicted = snapshot.predictedObjects();
    std::vector<Row> missed;
    for (const Row truth : truths.ofSample[sample]) {
        if (matches.outcome[truth] == Matches::FalseNegative)
            missed.push_back(truth);
    }
    for (const Row place : predicted.ofSample[sample]) {
        const Row row = snapshot.predictions->byScore[place];
        if (missed.empty() || matches.outcome[truths.size() + row] != Matches::FalsePositive)
            continue;
        const auto overlap = [&](Row truth) {
            return intersectionOverUnion(predicted.box[row], truths.box[truth]);
        };
        if (const auto best = std::ranges::max_element(missed, {}, overlap);
            overlap(*best) >= matches.thresholds.iou) {
            matches.partner[truths.size() + row] = *best;
            matches.partner[*best] = truths.size() + row;
            missed.erase(best);
        }
    }
}

} // namespace

Matches matchPredictions(const Snapshot& snapshot, MatchThresholds thresholds)
{
    Matches matches{thresholds, std::vector(snapshot.objectCount(), Matches::None),
                    std::vector(snapshot.objectCount(), noRow)};
    parallelRanges(snapshot.dataset->samples.size(), 256, [&](size_t begin, size_t end) {
        for (const Row sample : rowsBetween(begin, end)) {
            if (snapshot.predictions->covers[sample]) {
                matchSample(snapshot, sample, matches);
                findConfusions(snapshot, sample, matches);
            }
        }
    });
    return matches;
}

} // namespace proofsheet

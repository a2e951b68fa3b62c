#include "model/evaluation/Confusion.h"

#include "model/query/Syntax.h"

namespace proofsheet {

Confusion Confusion::of(const Snapshot& snapshot, std::span<const Row> samples)
{
    const Matches& matches = *snapshot.matches;
    Confusion confusion;
    QHash<std::pair<qint32, qint32>, qint64> counts;
    for (const Row sample : samples) {
        for (const Row truth : snapshot.dataset->objects.ofSample[sample]) {
            if (matches.outcome[truth] != Matches::FalseNegative)
                continue;
            ++confusion.falseNegatives;
            if (matches.partner[truth] == noRow)
                ++counts[{snapshot.object(truth).category(), Matches::background}];
        }
        for (const Row prediction : snapshot.predictionsOf(sample)) {
            if (matches.outcome[prediction] == Matches::None)
                continue;
            ++(matches.outcome[prediction] == Matches::TruePositive ? confusion.truePositives
                                                                    : confusion.falsePositives);
            const Row truth = matches.partner[prediction];
            ++counts[{truth == noRow ? Matches::background : snapshot.object(truth).category(),
                      snapshot.object(prediction).category()}];
        }
    }
    confusion.counts.insert(counts.keyValueBegin(), counts.keyValueEnd());
    return confusion;
}

QString Confusion::summary(MatchThresholds thresholds) const
{
    return phrase("Boxes at score %1 and IoU %2: %3, %4, %5", thresholds.score, thresholds.iou,
                  counted(truePositives, "true positive"), counted(falsePositives, "false positive"),
                  counted(falseNegatives, "false negative"));
}

QString Confusion::queryFor(qint32 truth, qint32 predicted, const Dataset& dataset)
{
    const auto name = [&](qint32 category) { return query::quoted(dataset.categories[category].name); };
    if (truth == Matches::background || predicted == Matches::background)
        return phrase("class = %1 and match = %2 and missing(confused_with)",
                      name(std::max(truth, predicted)), truth == Matches::background ? "fp" : "fn");
    if (truth == predicted)
        return phrase("class = %1 and match = tp", name(truth));
    return phrase("class = %1 and match = fp and confused_with = %2", name(predicted), name(truth));
}

} // namespace proofsheet

#include "model/stats/ClassCounts.h"

#include <bit>

namespace proofsheet {

ClassCounts countClasses(const Snapshot& snapshot, std::span<const Row> samples, std::span<const Row> objects)
{
    const Dataset& dataset = *snapshot.dataset;
    const Attribute* labels = dataset.labels();
    const bool countsLabels = snapshot.objectCount() == 0 && labels && labels->kind == Attribute::Kind::Text;
    ClassCounts counts{countsLabels ? labels->dictionary : dataset.categoryNames(),
                       countsLabels ? u"label"_s : u"class"_s};
    counts.totals.resize(counts.classes.size());
    counts.bySplit.assign(dataset.splits.size(), counts.totals);
    const auto add = [&](Row sample, qint32 category) {
        ++counts.totals[category];
        for (SplitSet splits = dataset.samples.splits[sample]; splits != 0; splits &= splits - 1)
            ++counts.bySplit[std::countr_zero(splits)][category];
    };
    for (const Row sample : countsLabels ? samples : std::span<const Row>()) {
        if (labels->codes[sample] != missingCode)
            add(sample, labels->codes[sample]);
    }
    for (const Row row : objects)
        add(snapshot.object(row).sample(), snapshot.object(row).category());
    return counts;
}

} // namespace proofsheet

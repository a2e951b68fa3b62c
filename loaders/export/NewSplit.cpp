#include "loaders/export/Subset.h"

#include "model/base/DisjointSets.h"
#include "model/checks/PixelMeasures.h"

namespace proofsheet {
namespace {

/// The items that have to stay together.
std::vector<std::vector<Row>> inseparableGroups(const Subset& subset, const Snapshot& snapshot)
{
    DisjointSets sets(subset.items.size());
    QHash<QString, Row> firstWith;
    const Attribute* identity = findAttribute(snapshot.dataset->samples.attributes, u"identity");
    for (const Row item : rowsUpTo(subset.items.size())) {
        const auto join = [&](const QString& key) {
            sets.join(item, *firstWith.insert(key, firstWith.value(key, item)));
        };
        const Row sample = subset.items[item].sample;
        if (identity && identity->value(sample).isValid())
            join(u"identity "_s + displayText(identity->value(sample)));
        if (snapshot.measures && snapshot.measures->groupOf[sample] != noRow)
            join(QString::number(snapshot.measures->groupOf[sample]));
        // Roboflow names its augmented copies of one photo alike, up to ".rf.".
        if (const std::string_view name = snapshot.dataset->samples.name[sample];
            name.find(".rf.") != std::string_view::npos)
            join(u"photo "_s + toText(name.substr(0, name.find(".rf."))));
    }
    std::vector<std::vector<Row>> groups(subset.items.size());
    for (const Row item : rowsUpTo(subset.items.size()))
        groups[sets.find(item)].push_back(item);
    std::erase_if(groups, [](const std::vector<Row>& group) { return group.empty(); });
    return groups;
}

std::vector<qint32> classesOf(const Subset& subset, const Dataset& dataset, Row sample)
{
    std::vector<qint32> classes;
    for (const Row object : dataset.objects.ofSample[sample]) {
        if (subset.has(object, Subset::Kept))
            classes.push_back(subset.classOf[dataset.objects.category[object]]);
    }
    if (const Attribute* labels = dataset.labels(); labels && !labels->codes.empty() && classes.empty())
        classes.push_back(labels->codes[sample]);
    return classes;
}

} // namespace

std::vector<int> drawSplit(const Subset& subset, const Snapshot& snapshot,
                           const std::vector<ExportOptions::Share>& shares, quint64 seed)
{
    const Dataset& dataset = *snapshot.dataset;
    QHash<qint32, qint64> frequency;
    for (const ExportItem& item : subset.items) {
        for (const qint32 category : classesOf(subset, dataset, item.sample))
            ++frequency[category];
    }
    // A group counts towards its rarest class, which has the most to lose.
    std::vector<std::vector<Row>> groups = inseparableGroups(subset, snapshot);
    Random(seed).shuffle(groups);
    std::ranges::stable_sort(groups, std::greater(), &std::vector<Row>::size);
    std::map<std::pair<qint64, qint32>, std::vector<const std::vector<Row>*>> strata;
    for (const std::vector<Row>& group : groups) {
        std::pair rarest(std::numeric_limits<qint64>::max(), -1);
        for (const Row item : group) {
            for (const qint32 category : classesOf(subset, dataset, subset.items[item].sample))
                rarest = std::min(rarest, std::pair(frequency[category], category));
        }
        strata[rarest].push_back(&group);
    }

    double totalShare = 0;
    for (const ExportOptions::Share& share : shares)
        totalShare += share.share;
    // Each group goes to the split that is owed most. Debts carry over, so the totals come out right too.
    std::vector<double> owed(shares.size());
    std::vector<int> splitOf(subset.items.size());
    for (const auto& [key, stratum] : strata) {
        for (const std::vector<Row>* group : stratum) {
            for (size_t split = 0; split < shares.size(); ++split)
                owed[split] += double(group->size()) * shares[split].share / totalShare;
            const auto neediest = std::ranges::max_element(owed);
            *neediest -= double(group->size());
            for (const Row item : *group)
                splitOf[item] = int(neediest - owed.begin());
        }
    }
    return splitOf;
}

} // namespace proofsheet

#include "model/checks/Check.h"

#include "model/stats/ClassCounts.h"

namespace proofsheet {
namespace {

ClassCounts countAllClasses(const CheckRun& run)
{
    return countClasses(run.snapshot, allRows(run.samples.size()), allRows(run.objects.size()));
}

/// Reports each class that has a message, with all its occurrences as places.
void reportClasses(CheckRun& run, const ClassCounts& counts, const std::map<qint32, QString>& messages)
{
    std::vector<Finding> findings(counts.classes.size());
    for (const auto& [category, message] : messages)
        findings[category].message = message;
    const bool isLabel = counts.field == "label"_L1;
    const std::vector<qint32>& classOf = isLabel ? run.dataset.labels()->codes : run.objects.category;
    for (const Row row : rowsUpTo(messages.empty() ? 0 : classOf.size())) {
        if (classOf[row] < 0 || findings[classOf[row]].message.isEmpty())
            continue;
        findings[classOf[row]].moreSamples.push_back(isLabel ? row : run.objects.sample[row]);
        if (!isLabel)
            findings[classOf[row]].moreObjects.push_back(row);
    }
    for (const auto& [category, message] : messages)
        run.report(std::move(findings[category]));
}

void findUnusedClasses(CheckRun& run)
{
    const ClassCounts counts = countAllClasses(run);
    for (qsizetype category = 0; category < counts.classes.size(); ++category) {
        if (counts.totals[category] == 0)
            run.report({.message = phrase("the class \"%1\" is never used", counts.classes[category])});
    }
}

QString essenceOf(const QString& name)
{
    QString essence = name.toCaseFolded().trimmed();
    // "-1" and "1" are not slips for each other.
    if (std::ranges::any_of(essence, [](QChar letter) { return letter.isLetter(); }))
        essence.remove(u' ').remove(u'_').remove(u'-');
    return essence;
}

void findSimilarClasses(CheckRun& run)
{
    const ClassCounts counts = countAllClasses(run);
    std::vector<Row> byCount = allRows(counts.totals.size());
    std::ranges::stable_sort(byCount, std::greater(), [&](Row category) { return counts.totals[category]; });
    QHash<QString, Row> commonest;
    std::map<qint32, QString> messages;
    for (const Row category : byCount) {
        const QString& name = counts.classes[category];
        const Row other = commonest.value(essenceOf(name), noRow);
        if (other == noRow)
            commonest.insert(essenceOf(name), category);
        // Roboflow's unused parent class often has the name of the only real one.
        else if (counts.totals[category] > 0 || name != counts.classes[other])
            messages[qint32(category)] =
                phrase(R"("%1" (%2) looks like "%3" (%4))", name, counts.totals[category],
                       counts.classes[other], counts.totals[other]);
    }
    reportClasses(run, counts, messages);
}

void findRareClasses(CheckRun& run)
{
    constexpr qint64 imbalance = 20;
    const ClassCounts counts = countAllClasses(run);
    const qint64 most = counts.totals.empty() ? 0 : std::ranges::max(counts.totals);
    std::map<qint32, QString> messages;
    for (qint32 category = 0; category < counts.classes.size(); ++category) {
        const qint64 count = counts.totals[category];
        if (count > 0 && double(count) < run.threshold && count * imbalance <= most)
            messages[category] = phrase("\"%1\" has %2, while the commonest class has %3",
                                        counts.classes[category], counted(count, "example"), most);
    }
    reportClasses(run, counts, messages);
}

void findClassesAbsentFromSplits(CheckRun& run)
{
    const ClassCounts counts = countAllClasses(run);
    std::map<qint32, QString> messages;
    for (qsizetype split = 0; split < run.dataset.splits.size(); ++split) {
        const std::vector<qint64>& inSplit = counts.bySplit[split];
        // A test split often comes with no annotations at all.
        if (standardSplit(run.dataset.splits[split]).isEmpty()
            || std::reduce(inSplit.begin(), inSplit.end()) == 0)
            continue;
        for (qint32 category = 0; category < counts.classes.size(); ++category) {
            if (counts.totals[category] == 0 || inSplit[category] > 0)
                continue;
            QString& message = messages[category];
            message += message.isEmpty() ? phrase("\"%1\" has %2, but none in ", counts.classes[category],
                                                  counted(counts.totals[category], "example"))
                                         : u" or "_s;
            message += run.dataset.splits[split];
        }
    }
    reportClasses(run, counts, messages);
}

} // namespace

std::vector<Check> classChecks()
{
    using enum Severity;
    return {
        {"class-similar", Warning, "Classes with nearly the same name",
         "One kind of object is split between two classes that compete.", findSimilarClasses},
        {"class-rare",
         Warning,
         "Rare classes",
         "There are too few examples to learn the class or to measure it.",
         findRareClasses,
         nullptr,
         {10, 1e6, "fewer examples than this, and at most a twentieth of the commonest class"}},
        {"class-absent-from-split", Warning, "Classes missing from a split",
         "The class is never learned, or never measured.", findClassesAbsentFromSplits},
        {"class-unused", Info, "Unused classes", "The model gets an output that it never learns.",
         findUnusedClasses},
    };
}

} // namespace proofsheet

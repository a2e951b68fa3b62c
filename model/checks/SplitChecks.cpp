#include "model/checks/Check.h"

#include "model/checks/Partition.h"
#include "model/dataset/RowSort.h"
#include "model/images/ImageFinder.h"

#include <bit>
#include <unordered_map>

namespace proofsheet {
namespace {

/// Two records of one name are one image if they lead to one file, or carry the very same boxes.
bool isSameImage(const CheckRun& run, Row one, Row other)
{
    const std::vector<ImageFolder>& folders = run.dataset.images->folders();
    const QString& folder = folders[run.samples.imageFolder[one]].path;
    if (!folder.isEmpty() && folder == folders[run.samples.imageFolder[other]].path)
        return true;
    const auto boxesOf = [&](Row sample) {
        return std::span(run.objects.box)
            .subspan(run.objects.ofSample[sample].first, run.objects.ofSample[sample].size());
    };
    return !boxesOf(one).empty() && boxesOf(one).front().isProper()
           && std::ranges::equal(boxesOf(one), boxesOf(other));
}

void findSplitOverlaps(CheckRun& run)
{
    const Partition partition(run.dataset.splits);
    std::unordered_map<std::string_view, Row> firstOfName;
    const bool namesCanRepeat = run.dataset.images->folders().size() > 1;
    for (const Row sample : rowsUpTo(run.samples.size())) {
        const SplitSet splits = run.samples.splits[sample];
        const Row first =
            namesCanRepeat ? firstOfName.try_emplace(run.samples.name[sample], sample).first->second : sample;
        if (const QString both = partition.conflictIn(splits); !both.isEmpty()) {
            run.reportSample(sample, u"the image is in "_s + both);
        } else if (first != sample && isSameImage(run, first, sample)) {
            if (const QString across = partition.conflictIn(splits | run.samples.splits[first]);
                !across.isEmpty())
                run.report(
                    {.message = u"the image is in "_s + across, .sample = sample, .moreSamples = {first}});
        }
    }
}

void findIdentityLeaks(CheckRun& run)
{
    const Attribute* identity = findAttribute(run.samples.attributes, u"identity");
    if (!identity || identity->kind == Attribute::Kind::Flag)
        return;
    const Partition partition(run.dataset.splits);
    std::vector<quint64> people(run.samples.size());
    std::vector<Row> order;
    order.reserve(people.size());
    for (const Row sample : rowsUpTo(people.size())) {
        const bool isNumber = identity->kind == Attribute::Kind::Number;
        people[sample] =
            isNumber ? std::bit_cast<quint64>(identity->numbers[sample] + 0.0) : identity->codes[sample];
        if (isNumber ? !std::isnan(identity->numbers[sample]) : identity->codes[sample] != missingCode)
            order.push_back(sample);
    }
    sortByKey(order, people);
    forEachTie(order, people, [&](std::span<Row> samples) {
        if (const QString both = partition.conflictAmong(samples, run.samples); !both.isEmpty()) {
            const Row first = samples.front();
            run.report({.message = phrase("identity %1 is in %2", displayText(identity->value(first)), both),
                        .sample = first,
                        .moreSamples = {samples.begin(), samples.end()}});
        }
    });
}

} // namespace

std::vector<Check> splitChecks()
{
    return {
        {"split-overlap", Severity::Error, "Images in two splits",
         "The model is measured on what it was trained on.", findSplitOverlaps},
        {"identity-leak", Severity::Warning, "People in two splits", "The score rewards remembering a face.",
         findIdentityLeaks},
    };
}

} // namespace proofsheet

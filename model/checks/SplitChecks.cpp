#include "model/checks/Check.h"

#include "model/checks/Partition.h"
#include "model/images/ImageFinder.h"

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
    std::unordered_map<double, std::vector<Row>> samplesOfPerson;
    for (const Row sample : rowsUpTo(run.samples.size())) {
        if (identity->value(sample).isValid())
            samplesOfPerson[identity->kind == Attribute::Kind::Number ? identity->numbers[sample]
                                                                      : identity->codes[sample]]
                .push_back(sample);
    }
    for (auto& [person, samples] : samplesOfPerson) {
        if (const QString both = partition.conflictAmong(samples, run.samples); !both.isEmpty()) {
            const Row first = samples.front();
            run.report({.message = phrase("identity %1 is in %2", displayText(identity->value(first)), both),
                        .sample = first,
                        .moreSamples = std::move(samples)});
        }
    }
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

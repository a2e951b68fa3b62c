#include "model/query/Supplier.h"
#include "model/query/Syntax.h"

#include "model/checks/Findings.h"
#include "model/checks/PixelMeasures.h"
#include "model/images/ImageSizes.h"
#include "model/review/ReviewStore.h"
#include "model/review/Tags.h"
#include "model/transforms/LabelCost.h"

namespace proofsheet {
namespace {

template <class T>
Result<> keep(std::shared_ptr<const T>& column, Result<T> made)
{
    return std::move(made).map([&](T value) { column = shared(std::move(value)); });
}

} // namespace

bool namesPixelCheck(const QString& query)
{
    return query.contains("finding"_L1, Qt::CaseInsensitive)
           && std::ranges::any_of(query::tokenize(query), [](const query::Token& token) {
                  const Check* check = findCheck(token.text.toLower().toStdString());
                  return check && check->stage == Check::Pixels;
              });
}

Result<> Supplier::supply(Snapshot& snapshot, Needs needs, Progress& progress)
{
    const bool runsChecks = needs.testFlag(Need::Findings) && !snapshot.findings;
    const std::vector<Row> all = allRows(snapshot.dataset->samples.size());
    Result<> done;
    if ((runsChecks || needs.testFlag(Need::Presence)) && !snapshot.presence)
        done = keep(snapshot.presence, imagePresence(*snapshot.dataset, progress));
    if (done && (runsChecks || needs & (Need::Sizes | Need::LabelCost))) {
        std::vector<Row> wanted = samples && !runsChecks ? *samples : all;
        std::erase_if(wanted, [&](Row sample) {
            return snapshot.presence && (*snapshot.presence)[sample] == Truth::No;
        });
        done = withImageSizes(snapshot.dataset, wanted, progress).map([&](DatasetPtr measured) {
            snapshot.dataset = std::move(measured);
        });
    }
    const Dataset& dataset = *snapshot.dataset;
    if (done && needs.testFlag(Need::Tags) && !snapshot.tags) {
        done = ReviewStore(dataset.root).load().map([&](const ReviewStore::Contents& contents) {
            snapshot.tags = shared(Tags::resolve(contents.review, dataset));
            warnings += contents.warning.isEmpty() ? QStringList() : QStringList{contents.warning};
        });
    }
    const bool scans = needs.testFlag(Need::Measures) && !snapshot.measures;
    if (done && scans)
        done = keep(snapshot.measures,
                    scanPixels(dataset, samples ? *samples : all,
                               int(checks.threshold(u"image-near-duplicate"_s)), progress, &warnings));
    if (done && runsChecks)
        done = keep(snapshot.findings, runChecks(snapshot, Check::Annotations, checks, progress));
    if (done && snapshot.findings && (runsChecks || scans))
        done = checkLaterStages(snapshot, progress);
    if (done && needs.testFlag(Need::LabelCost) && !snapshot.labelCost)
        done = keep(snapshot.labelCost, LabelCost::of(dataset, transform, progress));
    return done;
}

Result<> Supplier::checkLaterStages(Snapshot& snapshot, Progress& progress) const
{
    Result<> done = snapshot.measures
                        ? keep(snapshot.findings, runChecks(snapshot, Check::Pixels, checks, progress))
                        : Result<>();
    return done && snapshot.predictions
               ? keep(snapshot.findings, runChecks(snapshot, Check::Predictions, checks, progress))
               : done;
}

} // namespace proofsheet

#include "model/transforms/LabelCost.h"

#include "model/base/Parallel.h"
#include "model/transforms/TransformScene.h"

namespace proofsheet {
namespace {

struct Move {
    QTransform transform;
    QRectF frame;
};

LabelCost::Fate fateOf(const Box& box, const std::vector<Move>& moves)
{
    QRectF rect = box.rect();
    double shareLeft = 1;
    for (const Move& move : moves) {
        const QRectF moved = move.transform.mapRect(rect);
        rect = moved & move.frame;
        if (rect.isEmpty())
            return LabelCost::Removed;
        shareLeft *= rect.width() * rect.height() / (moved.width() * moved.height());
    }
    if (std::min(rect.width(), rect.height()) < LabelCost::tinySide
        && std::min(box.width, box.height) >= LabelCost::tinySide)
        return LabelCost::Shrunk;
    return shareLeft < 0.5 ? LabelCost::Cut : LabelCost::Kept;
}

} // namespace

Result<LabelCost> LabelCost::of(const Dataset& dataset, const Transform& transform, Progress& progress)
{
    const ObjectTable& objects = dataset.objects;
    LabelCost cost{std::vector(objects.size(), Unknown)};
    parallelRanges(dataset.samples.size(), 1024, [&](size_t begin, size_t end) {
        std::vector<Move> moves;
        for (const Row sample : rowsBetween(begin, progress.cancelled() ? begin : end)) {
            QSize size = dataset.samples.imageSize[sample];
            const Result<op::Plan> plan = size.isEmpty() || objects.ofSample[sample].empty()
                                              ? fail(Error())
                                              : transform.planFor(dataset, sample, size);
            if (!plan)
                continue;
            moves.clear();
            for (const op::Operation& operation : *plan) {
                if (op::movesPixels(operation))
                    moves.push_back(
                        {op::transformOf(operation, size), {QPointF(), op::sizeAfter(operation, size)}});
                size = op::sizeAfter(operation, size);
            }
            for (const Row object : objects.ofSample[sample]) {
                if (objects.has(object, ObjectTable::HasBox) && objects.box[object].isProper())
                    cost.fates[object] = fateOf(objects.box[object], moves);
            }
        }
    });
    if (progress.cancelled())
        return cancellation();
    return cost;
}

LabelCost::Summary LabelCost::summarise(const Dataset& dataset, std::span<const Row> objects) const
{
    Summary summary{.byClass = std::vector<Tally>(dataset.categories.size())};
    for (const Row object : objects) {
        if (object < fates.size() && fates[object] != Unknown) {
            ++summary.all.counts[fates[object]];
            ++summary.byClass[dataset.objects.category[object]].counts[fates[object]];
        }
    }
    return summary;
}

QString LabelCost::Summary::sentence(const Dataset& dataset) const
{
    if (all.total() == 0)
        return u"There are no boxes for this pipeline to change."_s;
    if (all.counts[Kept] == all.total())
        return phrase("This pipeline keeps all %1.", counted(all.total(), "object"));
    QString text = phrase("This pipeline removes %1 of %2, cuts away most of %3 and shrinks %4 below %5 px",
                          percent(all.share(Removed)), counted(all.total(), "object"),
                          percent(all.share(Cut)), percent(all.share(Shrunk)), tinySide);
    // Two imagined objects that are fine keep a class of one from being the worst.
    const auto worst = std::ranges::max_element(byClass, {}, [](const Tally& tally) {
        return double(tally.counts[Shrunk]) / double(tally.total() + 2);
    });
    if (worst->counts[Shrunk] > 0 && worst->total() < all.total())
        text += phrase(" (%1 of \"%2\")", percent(worst->share(Shrunk)),
                       dataset.categories[worst - byClass.begin()].name);
    return text + u'.';
}

QString percent(double share)
{
    if (share > 0 && share < 0.0005)
        return u"<0.1%"_s;
    const bool needsDecimal = (share > 0 && share < 0.0995) || (share > 0.99 && share < 1);
    return QString::number(share * 100, 'f', needsDecimal ? 1 : 0) + u'%';
}

} // namespace proofsheet

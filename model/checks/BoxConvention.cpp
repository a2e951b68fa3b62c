#include "model/checks/BoxConvention.h"

#include "model/images/ImageFinder.h"

namespace proofsheet {
namespace {

struct Votes {
    Row firstObject = noRow;
    qint64 boxes = 0;
    qint64 fractions = 0;
    /// Boxes that make sense as x1, y1, x2, y2.
    qint64 fitAsCorners = 0;
    /// Those among them that make no sense as they stand.
    qint64 onlyAsCorners = 0;

    void add(const Box& box, QSize image, double area)
    {
        ++boxes;
        fractions += std::max({box.x, box.y, box.width, box.height}) <= 1.0 && box.isProper() ? 1 : 0;
        if (image.isEmpty() || box.width <= box.x || box.height <= box.y || box.width > image.width() + 1
            || box.height > image.height() + 1)
            return;
        ++fitAsCorners;
        const double cornerArea = (box.width - box.x) * (box.height - box.y);
        const bool areaTells = std::abs(area - cornerArea) < 1e-3 * area && box.area() > 1.1 * area;
        onlyAsCorners +=
            areaTells || box.right() > image.width() + 1 || box.bottom() > image.height() + 1 ? 1 : 0;
    }

    QString verdict() const
    {
        if (boxes >= 2 && 2 * fractions > boxes)
            return phrase(
                "%1 of %2 boxes lie within 0..1: they are fractions of the image, where pixels are expected",
                fractions, boxes);
        if (onlyAsCorners >= 3 && 10 * fitAsCorners >= 8 * boxes && 5 * onlyAsCorners >= boxes)
            return phrase(
                "%1 of %2 boxes read as corners (x1, y1, x2, y2), where x, y, width, height are expected",
                fitAsCorners, boxes);
        return {};
    }
};

} // namespace

std::vector<Finding> findBoxConventions(const Dataset& dataset)
{
    const ObjectTable& objects = dataset.objects;
    std::vector<Votes> votes(dataset.images->folders().size());
    for (const Row object : rowsUpTo(objects.size())) {
        if (!objects.has(object, ObjectTable::HasBox) || objects.has(object, ObjectTable::DerivedBox))
            continue;
        const Row sample = objects.sample[object];
        Votes& folder = votes[dataset.samples.imageFolder[sample]];
        folder.firstObject = std::min(folder.firstObject, object);
        folder.add(objects.box[object], dataset.samples.imageSize[sample], objects.declaredArea[object]);
    }
    std::vector<Finding> findings;
    for (const Votes& folder : votes) {
        if (const QString verdict = folder.verdict(); !verdict.isEmpty())
            findings.push_back({.message = verdict,
                                .sample = objects.sample[folder.firstObject],
                                .object = folder.firstObject});
    }
    return findings;
}

std::vector<bool> misreadFolders(const Dataset& dataset)
{
    std::vector<bool> misread(dataset.images->folders().size());
    for (const Finding& finding : findBoxConventions(dataset))
        misread[dataset.samples.imageFolder[finding.sample]] = true;
    return misread;
}

} // namespace proofsheet

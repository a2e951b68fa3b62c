#include "loaders/export/ExportOptions.h"

namespace proofsheet {

Result<> ExportOptions::setNewSplit(const QString& text)
{
    newSplit.clear();
    for (const QString& part : text.split(u',', Qt::SkipEmptyParts)) {
        const Share share{part.section(u'=', 0, 0).trimmed(), part.section(u'=', 1).toDouble()};
        if (share.split.isEmpty() || share.share != std::clamp(share.share, 1e-12, 1e9)
            || std::ranges::count(newSplit, share.split, &Share::split) > 0 || newSplit.size() == mostSplits)
            return fail(
                phrase("a new split is written as train=0.8,val=0.2, and \"%1\" does not fit that", part));
        newSplit.push_back(share);
    }
    return {};
}

Result<> ExportOptions::addRenaming(const QString& text)
{
    const QString name = text.section(u'=', -1);
    if (!text.contains(u'=') || name.isEmpty())
        return fail(phrase("a class is renamed as old=new, and \"%1\" does not fit that", text));
    renamedClasses[text.section(u'=', 0, -2)] = name;
    return {};
}

Repair missingImageRepair()
{
    return {u"image-missing"_s, u"Leave out samples whose image is missing"_s};
}

const std::vector<Repair>& knownRepairs()
{
    static const std::vector<Repair> repairs{
        {u"box-outside"_s, u"Clip boxes to their image"_s},
        {u"box-empty"_s, u"Drop boxes without area"_s},
        {u"box-duplicate"_s, u"Keep one of each duplicate box"_s},
        {u"id-duplicate"_s, u"Renumber repeated and missing ids"_s},
        {u"id-zero"_s, u"Renumber the annotation id 0"_s},
        missingImageRepair(),
        {u"image-size-mismatch"_s, u"Declare each image's real size"_s},
    };
    return repairs;
}

QStringList repairableChecks()
{
    QStringList ids;
    std::ranges::transform(knownRepairs(), std::back_inserter(ids), &Repair::check);
    return ids;
}

} // namespace proofsheet

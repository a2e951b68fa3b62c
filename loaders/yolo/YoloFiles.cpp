#include "loaders/yolo/YoloFiles.h"

#include "loaders/common/TextFile.h"
#include "loaders/common/Tokens.h"
#include "loaders/yolo/YoloConfig.h"
#include "model/files/NameSort.h"
#include "model/files/Path.h"
#include "model/files/Walk.h"

namespace proofsheet::yolo {
namespace {

QString withoutExtension(const QString& name)
{
    return name.left(name.lastIndexOf(u'.'));
}

/// Relative paths, sorted.
QStringList namesBelow(const Survey& survey, const QString& folder, bool wantsImages)
{
    const auto isWanted = [&](QStringView name) {
        return wantsImages ? path::isImage(name) : path::hasExtension(name, u"txt");
    };
    const Survey::Folder listing = survey.listing(folder);
    QStringList names;
    if (listing.subfolders.isEmpty())
        std::ranges::copy_if(wantsImages ? listing.images : listing.files, std::back_inserter(names),
                             isWanted);
    else
        names = filesBelow(*survey.source, folder, isWanted);
    sortNames(names);
    return names;
}

void findImagesElsewhere(const ReadContext& context, Part& part)
{
    TextColumn names;
    for (const Part::Entry& entry : part.entries)
        names.append(entry.image.toStdString());
    part.images = findImageFolder(
        context,
        {context.reading.root, part.images.label, {part.images.path}, names, rowsUpTo(names.size())});
}

Part partInFolder(const ReadContext& context, const QString& place, const QString& label)
{
    const Survey& survey = context.survey;
    Part part{{place, label}, labelFolderFor(place)};
    if (const qsizetype at = (place + u'/').lastIndexOf("/labels/"_L1);
        at >= 0 && !path::isInside(context.reading.root, place.left(at + 7))) {
        part.labelFolder = place;
        part.images.path = QString(place).replace(at + 1, 6, u"images"_s);
    } else if (survey.source->isFolder(place + "/images"_L1)
               || survey.source->isFolder(place + "/labels"_L1)) {
        part.images.path = place + "/images"_L1;
        part.labelFolder = place + "/labels"_L1;
    } else if (!survey.source->isFolder(part.labelFolder)) {
        part.labelFolder = place;
    }

    const bool isLoneLabel = survey.isSingleFile && path::hasExtension(survey.path, u"txt");
    const QStringList labels = isLoneLabel ? QStringList{path::fileName(survey.path).toString()}
                                           : namesBelow(survey, part.labelFolder, false);
    QHash<QString, QString> unclaimed;
    unclaimed.reserve(labels.size());
    for (const QString& file : labels)
        unclaimed.insert(withoutExtension(file), file);
    for (const QString& image : namesBelow(survey, part.images.path, true)) {
        if (QString file = unclaimed.take(withoutExtension(image)); !file.isEmpty() || !isLoneLabel)
            part.entries.push_back({image, std::move(file)});
    }
    const bool hasOwnImages = !part.entries.empty();
    for (const QString& file : unclaimed.isEmpty() ? QStringList() : labels) {
        const bool isAboutDataset = file == "classes.txt"_L1
                                    || file.startsWith("readme"_L1, Qt::CaseInsensitive)
                                    || !standardSplit(withoutExtension(file)).isEmpty();
        if (unclaimed.contains(withoutExtension(file)) && !isAboutDataset)
            part.entries.push_back({withoutExtension(file) + ".jpg"_L1, file});
    }
    if (!hasOwnImages || !context.options.imageRoot.isEmpty())
        findImagesElsewhere(context, part);
    return part;
}

Result<Part> partInList(const ReadContext& context, const QString& list, const QString& label)
{
    return readText(context.source(), list).map([&](const TextFile& text) {
        QStringList paths;
        for (const std::string_view line : splitLines(text.view()))
            paths.append(toText(tidyImageName(line)));
        QString common = path::parent(paths.value(0));
        for (const QString& image : std::as_const(paths)) {
            while (!common.isEmpty() && !path::isInside(image, common))
                common = common.size() > 1 ? path::parent(common) : QString();
        }
        const QString base = path::parent(list);
        const QString found = resolveLoosely(context.source(), base, common);
        const QString labels =
            found.isEmpty() ? resolveLoosely(context.source(), base, labelFolderFor(u'/' + common).mid(1))
                            : labelFolderFor(found);
        Part part{{found.isEmpty() ? base : found, label}};
        part.labelFolder = context.source().isFolder(labels) ? labels : part.images.path;
        part.list = SourceFile{list, text.stamp};
        for (const QString& image : std::as_const(paths)) {
            const QString name = path::relative(image, common);
            part.entries.push_back({name, labelFolderFor(u'/' + withoutExtension(name)).mid(1) + ".txt"_L1});
        }
        findImagesElsewhere(context, part);
        return part;
    });
}

} // namespace

Result<Part> partAt(const ReadContext& context, const QString& place, const QString& label)
{
    return context.source().isFile(place) ? partInList(context, place, label)
                                          : partInFolder(context, place, label);
}

} // namespace proofsheet::yolo

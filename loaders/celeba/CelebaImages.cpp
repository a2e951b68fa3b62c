#include "loaders/celeba/CelebaImages.h"

#include "loaders/common/Manifest.h"
#include "model/files/Path.h"
#include "model/files/Walk.h"
#include "model/images/Decode.h"

namespace proofsheet::celeba {
namespace {

constexpr size_t imagesToMeasure = 9;

std::optional<ImageSet> classify(const Source& source, const WalkedFolder& folder)
{
    std::vector<QSize> sizes;
    for (const FolderEntry& entry : folder.entries) {
        if (!path::isImage(entry.name) || sizes.size() == imagesToMeasure)
            continue;
        const auto header =
            source.open(path::join(folder.path, entry.name)).and_then([](const FilePtr& file) {
                return readImageHeader(*file);
            });
        if (header)
            sizes.push_back(header->storedSize);
    }
    if (sizes.empty())
        return std::nullopt;
    if (2 * size_t(std::ranges::count(sizes, alignedSize)) >= sizes.size())
        return ImageSet{ImageSet::Aligned, folder.path, u"The images are the aligned set (178 × 218)."_s};

    // Photos from the web differ in size. With only one or two to go by, the folder's name decides.
    const bool allAlike = size_t(std::ranges::count(sizes, sizes.front())) == sizes.size();
    const QStringView name = path::fileName(folder.path);
    const bool namedWild = name == u"img_celeba" || name.contains(u"wild", Qt::CaseInsensitive);
    if (allAlike && (sizes.size() > 2 || !namedWild)) {
        return ImageSet{ImageSet::Resized, folder.path,
                        phrase("The images are resized copies (%1 × %2). CelebA's boxes and landmarks do not "
                               "fit them, so none are shown.",
                               sizes.front().width(), sizes.front().height())};
    }
    return ImageSet{ImageSet::Wild, folder.path, u"The images are the in-the-wild set."_s};
}

bool hasNumberedImages(const WalkedFolder& folder)
{
    return std::ranges::any_of(folder.entries, [](const FolderEntry& entry) {
        return path::isImage(entry.name)
               && std::ranges::all_of(path::stem(entry.name), [](QChar letter) { return letter.isDigit(); });
    });
}

std::vector<ImageSet> imageSetsOf(const ReadContext& context, const TextColumn& names)
{
    const Source& source = context.source();
    const auto glimpse = [](const QString&) { return size_t(64); };
    const QString& chosen = context.options.imageRoot;
    std::vector<WalkedFolder> folders =
        walk(source, chosen.isEmpty() ? context.reading.root : chosen, {3, 200, glimpse});
    std::erase_if(folders, [](const WalkedFolder& folder) { return !hasNumberedImages(folder); });
    if (folders.empty()) {
        const ImageFolder found =
            findImageFolder(context, {context.reading.root, {}, {}, names, rowsUpTo(names.size())});
        folders = walk(source, found.path, {0, 1, glimpse});
    }
    std::ranges::stable_partition(
        folders, [](const WalkedFolder& folder) { return path::fileName(folder.path).startsWith(u"img_"); });
    std::vector<ImageSet> sets;
    for (const WalkedFolder& folder : folders) {
        if (std::optional<ImageSet> set = classify(source, folder))
            sets.push_back(std::move(*set));
    }
    // Images that were sorted into train, val and test folders are still one set.
    if (sets.size() > 1 && !standardSplit(path::fileName(sets.front().folder)).isEmpty())
        sets.front().folder = path::parent(sets.front().folder);
    return sets;
}

} // namespace

ImageSet chooseImages(const ReadContext& context, const TextColumn& names)
{
    using Choice = OpenOptions::CelebaImages;
    Choice choice = context.options.celebaImages;
    std::vector<ImageSet> sets = imageSetsOf(context, names);
    if (choice == Choice::Automatic
        && readManifest(context.source(), context.reading.root).value("celeba_images"_L1) == "wild"_L1)
        choice = Choice::Wild;
    if (sets.empty()) {
        if (choice == Choice::Wild)
            return ImageSet{ImageSet::Wild, {}, u"The coordinates are those of the in-the-wild images."_s};
        return ImageSet{
            ImageSet::Aligned, {}, u"The coordinates are those of the aligned images (178 × 218)."_s};
    }
    std::ranges::stable_sort(sets, {}, &ImageSet::kind);
    if (choice == Choice::Automatic)
        return sets.front();
    const bool wantsWild = choice == Choice::Wild;
    for (const ImageSet& set : sets) {
        if ((set.kind == ImageSet::Wild) == wantsWild)
            return set;
    }
    // Whoever asks for in-the-wild images knows better than a few sizes that happen to agree.
    const QStringView name = path::fileName(sets.back().folder);
    if (wantsWild
        && (name == u"img_celeba" || (sets.back().kind == ImageSet::Resized && !name.contains(u"align"))))
        return ImageSet{ImageSet::Wild, sets.back().folder, u"The images are the in-the-wild set."_s};
    return ImageSet{wantsWild ? ImageSet::Wild : ImageSet::Aligned,
                    {},
                    phrase("The %1 images were asked for, but only the other set is here.",
                           wantsWild ? "in-the-wild" : "aligned")};
}

} // namespace proofsheet::celeba

#include "loaders/export/ImageWriter.h"

#include "model/base/Parallel.h"
#include "model/images/Encode.h"
#include "model/images/ImageFinder.h"

namespace proofsheet {
namespace {

using Placed = std::span<const ExportJob::PlacedImage>;

/// Decodes the item's image once for all its crops. A crop goes through the pipeline as an image of its own.
Result<> writeEncoded(ExportJob& job, Placed images, const File& file)
{
    const ExportItem& item = *images.front().item;
    const Dataset& dataset = job.dataset;
    const Result<Picture> picture = readWhole(file).and_then([&](const QByteArray& bytes) {
        return decodeImage(
            bytes, {.declaredSize = dataset.samples.imageSize[item.sample], .frame = dataset.exifFrame});
    });
    if (!picture) {
        job.lose(u"images that cannot be decoded"_s, qint64(images.size()));
        return {};
    }
    job.note(u"New images are written with 8 bits a channel, as they are shown."_s);
    if (!picture->damage.isEmpty())
        job.change(u"damaged images, written as far as they could be decoded"_s);
    for (const ExportJob::PlacedImage& image : images) {
        QImage pixels = picture->pixels;
        if (image.object != noRow)
            pixels =
                pixels.copy((job.snapshot.object(image.object).box().value_or(Box()).rect() & pixels.rect())
                                .toAlignedRect());
        const Result<op::Plan> plan = job.options.transform.planFor(dataset, item.sample, pixels.size());
        if (!plan)
            return fail(plan.error());
        if (!plan->empty())
            pixels = transformPixels(pixels, pixels.size(), *plan).picture;
        const Result<QByteArray> encoded =
            picture->header.type == "jpeg" ? encodeJpeg(pixels) : encodePng(pixels);
        if (Result<> written = encoded.and_then(
                [&](const QByteArray& bytes) { return job.output.write(image.path, bytes); });
            !written)
            return written;
    }
    return {};
}

bool needsEncoding(const ExportJob& job, const ExportJob::PlacedImage& image)
{
    return image.object != noRow || job.options.transform.isActive();
}

Result<> writeItem(ExportJob& job, Placed images)
{
    const Result<FilePtr> file = openImage(job.dataset, images.front().item->sample);
    if (!file)
        return fail(file.error());
    if (needsEncoding(job, images.front()))
        return writeEncoded(job, images, **file);
    const bool wantsLink = job.options.images == ExportOptions::Images::Link;
    if (wantsLink && !(*file)->isOnDisk())
        job.change(u"images copied, since they lie inside another file and cannot be linked"_s);
    for (const ExportJob::PlacedImage& image : images) {
        if (Result<> done = wantsLink && (*file)->isOnDisk() ? job.output.link(image.path, **file)
                                                             : job.output.copy(image.path, **file);
            !done)
            return done;
    }
    return {};
}

} // namespace

Result<> writeImages(ExportJob& job)
{
    const Placed all = job.placedImages();
    std::vector<Placed> items;
    for (auto first = all.begin(); first != all.end(); first += qsizetype(items.back().size()))
        items.emplace_back(first, std::find_if(first, all.end(),
                                               [&](const auto& image) { return image.item != first->item; }));

    constexpr size_t itemsToTry = 48;
    const size_t stride = job.output.isDryRun() && !all.empty() && needsEncoding(job, all.front())
                              ? items.size() / itemsToTry + 1
                              : 1;
    const qint64 bytesBefore = job.output.bytes();
    const qint64 filesBefore = job.output.files();
    Result<> written = parallelSteps((items.size() + stride - 1) / stride, job.progress, u"Writing images"_s,
                                     [&](size_t i) { return writeItem(job, items[i * stride]); });
    if (stride > 1) {
        const qint64 tried = job.output.files() - filesBefore;
        const qint64 usualSize = (job.output.bytes() - bytesBefore) / std::max<qint64>(tried, 1);
        for (qint64 image = tried; image < qint64(all.size()); ++image)
            job.output.countFile(usualSize);
        job.markSizeEstimated();
    }
    return written;
}

} // namespace proofsheet

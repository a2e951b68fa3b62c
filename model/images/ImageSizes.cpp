#include "model/images/ImageSizes.h"

#include "model/base/Parallel.h"
#include "model/images/Decode.h"
#include "model/images/ImageFinder.h"

namespace proofsheet {

Result<DatasetPtr> withImageSizes(const DatasetPtr& dataset, std::span<const Row> samples, Progress& progress)
{
    std::vector<Row> unknown;
    std::ranges::copy_if(samples, std::back_inserter(unknown), [&](Row sample) {
        return dataset->expectsImages && dataset->samples.imageSize[sample].isEmpty();
    });
    if (unknown.empty())
        return dataset;
    auto measured = std::make_shared<Dataset>(*dataset);
    const Result<> read = parallelSteps(unknown.size(), progress, u"Reading image sizes"_s, [&](size_t i) {
        if (const auto header = openImage(*dataset, unknown[i]).and_then([](const FilePtr& file) {
                return readImageHeader(*file);
            }))
            measured->samples.imageSize[unknown[i]] = header->shownSize({}, dataset->exifFrame);
        return Result<>();
    });
    if (!read)
        return fail(read.error());
    placeFractionalBoxes(measured->objects, measured->samples);
    return measured;
}

void placeFractionalBoxes(ObjectTable& objects, const SampleTable& samples)
{
    for (const Row object : rowsUpTo(objects.fractionalBox.size())) {
        if (const QSize size = samples.imageSize[objects.sample[object]]; !size.isEmpty()) {
            objects.box[object] = objects.fractionalBox[object].scaled(size);
            objects.traits[object] |= ObjectTable::HasBox;
        }
    }
}

Result<std::vector<Truth>> imagePresence(const Dataset& dataset, Progress& progress)
{
    Result<std::vector<Truth>> present = dataset.images->presence(dataset.samples, progress);
    for (const Row sample : rowsUpTo(present && dataset.records ? dataset.samples.size() : 0)) {
        if (dataset.records->embedsImage(sample))
            (*present)[sample] = Truth::Yes;
    }
    return present;
}

} // namespace proofsheet

#include "model/transforms/ChannelMoments.h"

#include "model/base/Parallel.h"
#include "model/images/ImageFinder.h"
#include "model/images/Mat.h"

namespace proofsheet {

QString ChannelMoments::scope() const
{
    return phrase("Mean and standard deviation over %1%2", counted(images, "image"),
                  skipped > 0 ? phrase(" (%1 could not be read)", skipped) : QString());
}

QString ChannelMoments::normalizeStep() const
{
    const auto spell = [](const std::vector<double>& numbers) {
        QStringList parts;
        for (const double number : numbers)
            parts.append(QString::number(number, 'f', 4));
        return parts.join(u", ");
    };
    return phrase("normalize(mean=[%1], std=[%2])", spell(mean), spell(deviation));
}

Result<ChannelMoments> measureChannels(const Dataset& dataset, std::span<const Row> samples,
                                       const Transform& transform, Progress& progress)
{
    const Transform imageSteps{transform.pipeline.imageSteps(), transform.seed};
    const auto has = [&](const auto& test) {
        return std::ranges::any_of(transform.pipeline.steps,
                                   [&](const Step& step) { return step.isEnabled && test(step); });
    };
    const double scale =
        has([](const Step& step) { return step.is("to_tensor") && step.whole("divide") == 0; }) ? 1 : 255;
    const int channels =
        has([](const Step& step) { return step.is("grayscale") && step.whole("channels") == 1; }) ? 1 : 3;

    struct Sums {
        double pixels = 0;
        cv::Scalar levels;
        cv::Scalar squares;
    };
    std::vector<Sums> sums(samples.size());
    const Result<> measured =
        parallelSteps(samples.size(), progress, u"Measuring mean and std"_s, [&](size_t i) -> Result<> {
            const Result<Picture> picture =
                openImage(dataset, samples[i])
                    .and_then([](const FilePtr& file) { return readWhole(*file); })
                    .and_then([&](const QByteArray& bytes) {
                        return decodeImage(bytes, {.declaredSize = dataset.samples.imageSize[samples[i]],
                                                   .frame = dataset.exifFrame});
                    });
            if (!picture)
                return {};
            return imageSteps.planFor(dataset, samples[i], picture->size).map([&](const op::Plan& plan) {
                const QImage pixels = plan.empty()
                                          ? picture->pixels
                                          : transformPixels(picture->pixels, picture->size, plan).picture;
                cv::Scalar mean;
                cv::Scalar deviation;
                cv::meanStdDev(viewOf(pixels), mean, deviation);
                const auto count = double(pixelCount(pixels.size()));
                sums[i] = {count, mean * count, (mean.mul(mean) + deviation.mul(deviation)) * count};
            });
        });
    if (!measured)
        return fail(measured.error());

    ChannelMoments moments;
    Sums total;
    for (const Sums& image : sums) {
        ++(image.pixels > 0 ? moments.images : moments.skipped);
        total = {total.pixels + image.pixels, total.levels + image.levels, total.squares + image.squares};
    }
    if (moments.images == 0)
        return fail(u"none of the images could be read"_s);
    for (int place = 2; place > 2 - channels; --place) {
        const double mean = total.levels[place] / total.pixels;
        moments.mean.push_back(mean / scale);
        moments.deviation.push_back(
            std::sqrt(std::max(0.0, total.squares[place] / total.pixels - mean * mean)) / scale);
    }
    return moments;
}

} // namespace proofsheet

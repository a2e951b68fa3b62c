#include "model/checks/PixelMeasures.h"

#include "model/base/Parallel.h"
#include "model/checks/CloseLook.h"
#include "model/checks/MeasureCache.h"
#include "model/images/Decode.h"
#include "model/images/ImageFinder.h"
#include "model/images/Mat.h"

#include <opencv2/imgproc.hpp>
#include <xxhash.h>

namespace proofsheet {
namespace {

/// Sharpness is judged at the size that a network is likely to see.
constexpr int measuredSide = 224;

/// A bit for each of the 64 lowest frequencies: whether it is above their median.
quint64 perceptualHashOf(const cv::Mat& square)
{
    cv::Mat spectrum;
    square.convertTo(spectrum, CV_32F);
    cv::dct(spectrum, spectrum);
    std::array<float, 64> lowest{};
    spectrum(cv::Rect(0, 0, 8, 8)).copyTo(cv::Mat(8, 8, CV_32F, lowest.data()));
    std::array<float, 64> ordered = lowest;
    std::ranges::nth_element(ordered, ordered.begin() + 32);
    // In a symmetric picture half of them are 0, and would follow the noise.
    const float median = ordered[32] + 8;
    quint64 hash = 0;
    for (const float value : lowest)
        hash = hash << 1 | quint64(value > median);
    return hash;
}

/// Curvature over slope, both weighted towards the strongest edges. A sharp subject on a soft
/// background counts as sharp, and contrast plays no part.
float sharpnessOf(const cv::Mat& grey)
{
    const auto fourthPower = [](int value) { return qint64(value * value) * (value * value); };
    qint64 curvature = 0;
    qint64 slope = 0;
    for (int y = 1; y + 1 < grey.rows; ++y) {
        const uchar* above = grey.ptr(y - 1);
        const uchar* row = grey.ptr(y);
        const uchar* below = grey.ptr(y + 1);
        for (int x = 1; x + 1 < grey.cols; ++x) {
            curvature += fourthPower(row[x - 1] + row[x + 1] - 2 * row[x])
                         + fourthPower(above[x] + below[x] - 2 * row[x]);
            slope += fourthPower(row[x + 1] - row[x - 1]) + fourthPower(below[x] - above[x]);
        }
    }
    return slope == 0 ? 0 : float(100 * std::pow(double(curvature) / double(slope), 0.25));
}

} // namespace

PixelMeasure measurePixels(const QByteArray& bytes, QString& problem)
{
    PixelMeasure measure{.contentHash = XXH3_64bits(bytes.constData(), bytes.size()),
                         .state = PixelMeasure::Unreadable};
    const Result<Picture> picture = decodeImage(bytes, {.fit = {measuredSide, measuredSide}, .grey = true});
    problem = picture ? picture->damage : picture.error().message;
    if (!picture)
        return measure;
    measure.state = problem.isEmpty() ? PixelMeasure::Sound : PixelMeasure::Damaged;
    measure.storedWidth = picture->header.storedSize.width();
    measure.storedHeight = picture->header.storedSize.height();
    measure.orientation = quint8(picture->header.orientation.toInt());
    qstrncpy(measure.type.data(), picture->header.type.constData(), measure.type.size());

    cv::Mat grey = viewOf(picture->pixels);
    if (std::max(grey.cols, grey.rows) > measuredSide)
        cv::resize(
            cv::Mat(grey), grey,
            cvSize(sizeOf(grey).scaled(measuredSide, measuredSide, Qt::KeepAspectRatio).expandedTo({1, 1})),
            0, 0, cv::INTER_AREA);
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(grey, mean, deviation);
    measure.brightness = float(mean[0]);
    measure.contrast = float(deviation[0]);
    measure.sharpness = sharpnessOf(grey);

    constexpr int side = PixelMeasure::miniatureSide;
    cv::Mat square;
    cv::resize(grey, square, {2 * side, 2 * side}, 0, 0, cv::INTER_AREA);
    measure.perceptualHash = perceptualHashOf(square);
    cv::resize(square, cv::Mat(side, side, CV_8U, measure.miniature.data()), {side, side}, 0, 0,
               cv::INTER_AREA);
    return measure;
}

Result<PixelMeasures> scanPixels(const Dataset& dataset, std::span<const Row> samples, int nearDistance,
                                 Progress& progress, QStringList* warnings)
{
    MeasureCache cache(dataset.root);
    PixelMeasures result{std::vector<PixelMeasure>(dataset.samples.size())};
    std::mutex mutex;
    const Result<> scanned = parallelSteps(
        dataset.expectsImages ? samples.size() : 0, progress, u"Scanning images"_s, [&](size_t i) {
            const Row sample = samples[i];
            PixelMeasure& measure = result.measures[sample];
            const Result<FilePtr> file = openImage(dataset, sample);
            if (file ? cache.find(**file, measure) : file.error().code == Error::Code::Missing)
                return Result<>();
            QString problem;
            if (const Result<QByteArray> bytes =
                    file.and_then([](const FilePtr& opened) { return readWhole(*opened); })) {
                measure = measurePixels(*bytes, problem);
            } else {
                measure.state = PixelMeasure::Unreadable;
                problem = bytes.error().message;
            }
            const std::scoped_lock lock(mutex);
            if (measure.state == PixelMeasure::Sound)
                cache.add(**file, measure);
            else
                result.problems.insert(sample, problem);
            return Result<>();
        });
    if (const Result<> saved = cache.flush(); !saved && warnings)
        warnings->append(phrase("The measures could not be cached, so the next scan starts over. %1",
                                saved.error().text()));
    if (!scanned)
        return fail(scanned.error());
    progress.begin(u"Grouping duplicates"_s);
    groupDuplicates(result, nearDistance);
    return partByCloseLook(result, dataset, progress).map([&] { return std::move(result); });
}

} // namespace proofsheet

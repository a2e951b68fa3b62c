#include "model/transforms/Resample.h"

#include "model/images/Mat.h"

#include <opencv2/imgproc.hpp>

// The inner loops are compiled for several processors, and one is picked when the program starts.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define FOR_EACH_PROCESSOR __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#else
#define FOR_EACH_PROCESSOR
#endif

namespace proofsheet {
namespace {

constexpr int weightBits = 22;
constexpr qint32 oneHalf = 1 << (weightBits - 1);

double kernel(op::Filter filter, double t)
{
    if (filter == op::Filter::Bilinear)
        return t < 1 ? 1 - t : 0;
    if (t < 1)
        return (1.5 * t - 2.5) * t * t + 1;
    return t < 2 ? (((t - 5) * t + 8) * t - 4) * -0.5 : 0;
}

/// For each output pixel along one axis, which input pixels it mixes and how.
struct Taps {
    std::vector<int> first;
    std::vector<int> count;
    int stride = 0;
    std::vector<double> weights;
    std::vector<qint32> fixedWeights;

    Taps(int inputLength, int outputLength, op::Filter filter, int from, int length)
    {
        const double scale = double(inputLength) / outputLength;
        const double widening = std::max(scale, 1.0);
        const double radius = (filter == op::Filter::Bicubic ? 2 : 1) * widening;
        stride = int(std::ceil(radius)) * 2 + 1;
        weights.resize(size_t(length) * stride);
        for (int i = 0; i < length; ++i) {
            const double centre = (from + i + 0.5) * scale;
            first.push_back(std::max(0, int(std::floor(centre - radius + 0.5))));
            count.push_back(std::min(inputLength, int(std::floor(centre + radius + 0.5))) - first.back());
            const std::span own(&weights[size_t(i) * stride], size_t(count.back()));
            for (int tap = 0; tap < count.back(); ++tap)
                own[tap] = kernel(filter, std::abs(first.back() + tap - centre + 0.5) * (1 / widening));
            const double total = std::accumulate(own.begin(), own.end(), 0.0);
            for (double& weight : own)
                weight /= total;
        }
        fixedWeights.reserve(weights.size());
        for (const double weight : weights)
            fixedWeights.push_back(qint32(weight * (1 << weightBits) + (weight < 0 ? -0.5 : 0.5)));
    }

    int size() const { return int(first.size()); }
    cv::Range inputRange() const { return {first.front(), first.back() + count.back()}; }
};

/// With the taps known at compile time, the sums stay in registers.
template <int count>
[[gnu::always_inline]] inline void mixFew(uchar* __restrict out, const uchar* __restrict rows, size_t rowStep,
                                          int length, const qint32* __restrict weights)
{
    for (int i = 0; i < length; ++i) {
        qint32 sum = oneHalf;
        for (int tap = 0; tap < count; ++tap)
            sum += rows[tap * rowStep + i] * weights[tap];
        out[i] = uchar(std::clamp(sum >> weightBits, 0, 255));
    }
}

FOR_EACH_PROCESSOR void mixBytes(uchar* __restrict out, qint32* __restrict sums, const uchar* __restrict rows,
                                 size_t rowStep, int length, const qint32* weights, int count)
{
    switch (count) {
    case 2: return mixFew<2>(out, rows, rowStep, length, weights);
    case 3: return mixFew<3>(out, rows, rowStep, length, weights);
    case 4: return mixFew<4>(out, rows, rowStep, length, weights);
    default: break;
    }
    for (int i = 0; i < length; ++i)
        sums[i] = oneHalf + rows[i] * weights[0];
    for (int tap = 1; tap < count; ++tap) {
        const uchar* row = rows + tap * rowStep;
        const qint32 weight = weights[tap];
        for (int i = 0; i < length; ++i)
            sums[i] += row[i] * weight;
    }
    for (int i = 0; i < length; ++i)
        out[i] = uchar(std::clamp(sums[i] >> weightBits, 0, 255));
}

/// Resamples down the columns. `source` starts at the first row that the taps read.
cv::Mat mixRows(const cv::Mat& source, const Taps& taps)
{
    cv::Mat result(taps.size(), source.cols, source.type());
    const int length = source.cols * 4;
    std::vector<qint32> sums(length);
    for (int y = 0; y < taps.size(); ++y) {
        const int first = taps.first[y] - taps.first.front();
        const size_t weights = size_t(y) * taps.stride;
        if (source.depth() == CV_8U) {
            mixBytes(result.ptr(y), sums.data(), source.ptr(first), source.step, length,
                     &taps.fixedWeights[weights], taps.count[y]);
            continue;
        }
        result.row(y) = cv::Scalar::all(0);
        for (int tap = 0; tap < taps.count[y]; ++tap)
            cv::scaleAdd(source.row(first + tap), taps.weights[weights + tap], result.row(y), result.row(y));
    }
    return result;
}

/// Along the rows, by turning strips that fit the cache on their side: mixing whole rows is what SIMD does
/// well.
cv::Mat mixColumns(const cv::Mat& source, const Taps& taps)
{
    constexpr int stripHeight = 64;
    cv::Mat result(source.rows, taps.size(), source.type());
    cv::Mat turned;
    for (int top = 0; top < source.rows; top += stripHeight) {
        const cv::Range strip(top, std::min(top + stripHeight, source.rows));
        cv::transpose(source.rowRange(strip), turned);
        cv::transpose(mixRows(turned, taps), result.rowRange(strip));
    }
    return result;
}

cv::Mat pickNearest(const cv::Mat& source, QSize size, const QRect& region)
{
    // Pillow adds the step up rather than multiply, which decides the ties.
    const auto picks = [](int inputLength, int outputLength) {
        const double step = double(inputLength) / outputLength;
        std::vector<int> picked;
        for (double at = step / 2; int(picked.size()) < outputLength; at += step)
            picked.push_back(std::min(int(at), inputLength - 1));
        return picked;
    };
    const std::vector<int> columns = picks(source.cols, size.width());
    const std::vector<int> rows = picks(source.rows, size.height());
    cv::Mat result(cvSize(region.size()), source.type());
    const size_t bytes = source.elemSize();
    for (int y = 0; y < result.rows; ++y) {
        for (int x = 0; x < result.cols; ++x)
            std::copy_n(source.ptr(rows[region.y() + y]) + columns[region.x() + x] * bytes, bytes,
                        result.ptr(y) + x * bytes);
    }
    return result;
}

} // namespace

cv::Mat resample(const cv::Mat& source, QSize size, op::Filter filter, const QRect& region)
{
    if (size == sizeOf(source))
        return source(cvRect(region));
    if (filter == op::Filter::Nearest)
        return pickNearest(source, size, region);
    if (filter >= op::Filter::OpenCvNearest) {
        constexpr std::array methods{cv::INTER_NEAREST, cv::INTER_LINEAR, cv::INTER_CUBIC, cv::INTER_AREA};
        cv::Mat result;
        cv::resize(source, result, cvSize(size), 0, 0, methods[int(filter) - int(op::Filter::OpenCvNearest)]);
        return result(cvRect(region));
    }
    const Taps across(source.cols, size.width(), filter, region.x(), region.width());
    const Taps down(source.rows, size.height(), filter, region.y(), region.height());
    return mixRows(mixColumns(source(down.inputRange(), across.inputRange()), across), down);
}

} // namespace proofsheet

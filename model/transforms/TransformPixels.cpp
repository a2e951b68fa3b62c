#include "model/transforms/TransformPixels.h"

#include "model/images/Mat.h"
#include "model/transforms/Colour.h"
#include "model/transforms/Resample.h"

#include <opencv2/imgproc.hpp>

namespace proofsheet {
namespace {

static_assert(Q_BYTE_ORDER == Q_LITTLE_ENDIAN, "QRgb's bytes are taken to be blue, green, red and alpha");
constexpr std::array<int, 3> placeOfChannel{2, 1, 0};

class PixelWorker {
public:
    PixelWorker(QImage pixels, QSize size, int draftSide)
        : m_source(std::move(pixels)), m_size(size), m_draftSide(draftSide)
    {
        // Like Pillow's convert("RGB"), this drops alpha rather than blend it.
        m_source.convertTo(QImage::Format_RGB32);
        m_pixels = viewOf(m_source);
        for (auto& levels : m_levels)
            std::iota(levels.begin(), levels.end(), 0.0F);
    }

    void run(std::span<const op::Operation> plan)
    {
        for (size_t i = 0; i < plan.size(); ++i) {
            const auto* resize = std::get_if<op::Resize>(&plan[i]);
            const auto* crop = resize && i + 1 < plan.size() ? std::get_if<op::Crop>(&plan[i + 1]) : nullptr;
            if (crop && m_draftSide == 0 && QRect(QPoint(), resize->size).contains(crop->rect)) {
                // What the crop throws away is never computed.
                m_pixels = resample(current(), resize->size, resize->filter, crop->rect);
                ++i;
            } else {
                std::visit([this](const auto& operation) { apply(operation); }, plan[i]);
            }
            m_size = op::sizeAfter(plan[i], m_size);
        }
    }

    bool isTensor() const { return m_isTensor; }

    Tensor tensor() const
    {
        Tensor result{m_channels, sizeOf(m_pixels), std::vector<float>(m_pixels.total() * m_channels)};
        float* out = result.values.data();
        for (int channel = 0; channel < m_channels; ++channel) {
            for (int y = 0; y < m_pixels.rows; ++y) {
                const int first = placeOfChannel[channel];
                if (m_pixels.depth() == CV_8U) {
                    const uchar* bytes = m_pixels.ptr(y) + first;
                    const float* levels = m_levels[channel].data();
#pragma GCC unroll 8
                    for (int x = 0, width = m_pixels.cols; x < width; ++x)
                        *out++ = levels[bytes[size_t(4) * x]];
                } else {
                    for (const auto& pixel : std::span(m_pixels.ptr<cv::Vec4f>(y), m_pixels.cols))
                        *out++ = pixel[first];
                }
            }
        }
        return result;
    }

    QImage picture()
    {
        if (!m_isTensor)
            return imageOf(m_pixels.u ? m_pixels : m_pixels.clone());
        // One stretch for all channels, so that a mean or a std that is off shows as a tint.
        float least = m_levels[0].front();
        float most = least;
        for (const auto& levels : std::span(m_levels).first(m_channels)) {
            least = std::min(least, levels.front());
            most = std::max(most, levels.back());
        }
        const double gain = most > least ? 255 / (most - least) : 0;
        cv::Mat shown;
        if (m_pixels.depth() == CV_8U) {
            cv::Mat table;
            levelTable().convertTo(table, CV_8U, gain, -least * gain);
            cv::LUT(m_pixels, table, shown);
        } else {
            m_pixels.convertTo(shown, CV_8U, gain, -least * gain);
        }
        cv::bitwise_or(shown, cv::Scalar(0, 0, 0, 255), shown);
        return imageOf(shown);
    }

private:
    /// The pixels, as floats once they are a tensor.
    const cv::Mat& current()
    {
        if (m_isTensor && m_pixels.depth() == CV_8U) {
            cv::Mat floats;
            cv::LUT(m_pixels, levelTable(), floats);
            m_pixels = floats;
        }
        return m_pixels;
    }

    cv::Mat levelTable() const
    {
        cv::Mat table(1, 256, CV_32FC4);
        for (int level = 0; level < 256; ++level) {
            const auto of = [&](int channel) { return m_levels[std::min(channel, m_channels - 1)][level]; };
            table.at<cv::Vec4f>(level) = {of(2), of(1), of(0), 0};
        }
        return table;
    }

    QTransform pixelsFromImage() const
    {
        return QTransform::fromScale(double(m_pixels.cols) / m_size.width(),
                                     double(m_pixels.rows) / m_size.height());
    }
    static cv::Scalar colourOf(const op::Triple& fill) { return {fill[2], fill[1], fill[0], 255}; }

    void apply(const op::Resize& resize)
    {
        QSize size = resize.size;
        if (m_draftSide > 0 && std::max(size.width(), size.height()) > m_draftSide)
            size = size.scaled(m_draftSide, m_draftSide, Qt::KeepAspectRatio).expandedTo({1, 1});
        m_pixels = resample(current(), size, resize.filter, {QPoint(), size});
    }

    void apply(const op::Crop& crop)
    {
        QRect rect = pixelsFromImage().mapRect(QRectF(crop.rect)).toRect();
        rect.setSize(rect.size().expandedTo({1, 1}));
        const QRect inside = rect & QRect(QPoint(), sizeOf(m_pixels));
        if (inside == rect) {
            m_pixels = m_pixels(cvRect(rect));
            return;
        }
        cv::Mat padded(cvSize(rect.size()), current().type(), colourOf(crop.fill));
        if (!inside.isEmpty())
            m_pixels(cvRect(inside)).copyTo(padded(cvRect(inside.translated(-rect.topLeft()))));
        m_pixels = padded;
    }

    void apply(const op::Flip& flip)
    {
        cv::Mat flipped;
        cv::flip(m_pixels, flipped, flip.direction == Qt::Horizontal ? 1 : 0);
        m_pixels = flipped;
    }

    void apply(const op::Warp& warp)
    {
        constexpr std::array methods{cv::INTER_NEAREST, cv::INTER_LINEAR, cv::INTER_CUBIC};
        const QTransform density = pixelsFromImage();
        // OpenCV counts from the middle of the first pixel.
        const QTransform t = QTransform::fromTranslate(0.5, 0.5) * density.inverted() * warp.transform
                             * density * QTransform::fromTranslate(-0.5, -0.5);
        const QSize size = density.mapRect(QRectF(QPointF(), warp.size)).size().toSize().expandedTo({1, 1});
        cv::Mat warped;
        cv::warpAffine(current(), warped, cv::Matx23d(t.m11(), t.m21(), t.dx(), t.m12(), t.m22(), t.dy()),
                       cvSize(size), methods.at(size_t(warp.filter)), cv::BORDER_CONSTANT,
                       colourOf(warp.fill));
        m_pixels = warped;
    }

    void apply(const op::Adjust& adjust) { m_pixels = adjusted(m_pixels, adjust); }

    void apply(const op::Grey& grey)
    {
        m_pixels = greyed(m_pixels);
        m_channels = grey.channels;
    }

    void apply(const op::Blur& blur)
    {
        const double density = pixelsFromImage().m11();
        const int side = int(blur.kernelSize * density) | 1;
        cv::Mat blurred;
        cv::GaussianBlur(current(), blurred, {side, side}, blur.sigma * density, 0,
                         cv::BORDER_REFLECT_101 | cv::BORDER_ISOLATED);
        m_pixels = blurred;
    }

    void apply(const op::ToTensor& toTensor)
    {
        m_isTensor = true;
        for (auto& levels : m_levels)
            std::ranges::transform(levels, levels.begin(),
                                   [&](float level) { return toTensor.divides ? level / 255 : level; });
    }

    void apply(const op::Normalize& normalize)
    {
        for (size_t channel = 0; channel < m_levels.size(); ++channel) {
            const size_t used = std::min<size_t>(channel, m_channels - 1);
            const auto mean = float(normalize.mean[std::min(used, normalize.mean.size() - 1)]);
            const auto deviation = float(normalize.deviation[std::min(used, normalize.deviation.size() - 1)]);
            for (float& level : m_levels[channel])
                level = (level - mean) / deviation;
            for (int y = 0; m_pixels.depth() == CV_32F && y < m_pixels.rows; ++y) {
                for (cv::Vec4f& pixel : std::span(m_pixels.ptr<cv::Vec4f>(y), m_pixels.cols))
                    pixel[placeOfChannel[channel]] = (pixel[placeOfChannel[channel]] - mean) / deviation;
            }
        }
    }

    QImage m_source;
    cv::Mat m_pixels;
    /// The size that m_pixels stand for.
    QSize m_size;
    int m_draftSide;
    int m_channels = 3;
    bool m_isTensor = false;
    /// What each byte means in each channel. A tensor stays bytes until something has to mix its values.
    std::array<std::array<float, 256>, 3> m_levels{};
};

} // namespace

TransformedPixels transformPixels(const QImage& pixels, QSize size, const op::Plan& plan,
                                  const PixelRequest& request)
{
    PixelWorker worker(pixels, size, request.draftSide);
    worker.run(plan);
    TransformedPixels result;
    if (request.wantsTensor)
        result.tensor = worker.tensor();
    if (request.wantsPicture)
        result.picture = worker.picture();
    return result;
}

} // namespace proofsheet

#pragma once

#include <QRect>
#include <QTransform>

#include <array>
#include <variant>
#include <vector>

/// What a pipeline comes down to for one image, once its random choices are made. Pixels,
/// annotations and the cost to the labels are all worked out from these.
namespace proofsheet::op {

/// The first three are Pillow's.
enum class Filter { Nearest, Bilinear, Bicubic, OpenCvNearest, OpenCvLinear, OpenCvCubic, OpenCvArea };

/// Red, green and blue.
using Triple = std::array<double, 3>;

struct Resize {
    QSize size;
    Filter filter = Filter::Bilinear;

    bool operator==(const Resize&) const = default;
};

/// Where the rectangle reaches past the image, this pads.
struct Crop {
    QRect rect;
    Triple fill{};

    bool operator==(const Crop&) const = default;
};

struct Flip {
    Qt::Orientation direction;

    bool operator==(const Flip&) const = default;
};

struct Warp {
    QTransform transform;
    QSize size;
    Filter filter = Filter::Nearest;
    Triple fill{};

    bool operator==(const Warp&) const = default;
};

struct Adjust {
    enum Kind { Brightness, Contrast, Saturation, Hue };

    Kind kind;
    /// A factor; for the hue, a share of a full turn.
    double amount;

    bool operator==(const Adjust&) const = default;
};

struct Grey {
    int channels;

    bool operator==(const Grey&) const = default;
};

struct Blur {
    int kernelSize;
    double sigma;

    bool operator==(const Blur&) const = default;
};

struct ToTensor {
    bool divides;

    bool operator==(const ToTensor&) const = default;
};

struct Normalize {
    std::vector<double> mean;
    std::vector<double> deviation;

    bool operator==(const Normalize&) const = default;
};

using Operation = std::variant<Resize, Crop, Flip, Warp, Adjust, Grey, Blur, ToTensor, Normalize>;
using Plan = std::vector<Operation>;

QSize sizeAfter(const Operation& operation, QSize size);
/// From the coordinates before to those after.
QTransform transformOf(const Operation& operation, QSize size);
bool movesPixels(const Operation& operation);

} // namespace proofsheet::op

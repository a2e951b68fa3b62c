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
};

/// Where the rectangle reaches past the image, this pads.
struct Crop {
    QRect rect;
    Triple fill{};
};

struct Flip {
    Qt::Orientation direction;
};

struct Warp {
    QTransform transform;
    QSize size;
    Filter filter = Filter::Nearest;
    Triple fill{};
};

struct Adjust {
    enum Kind { Brightness, Contrast, Saturation, Hue };

    Kind kind;
    /// A factor; for the hue, a share of a full turn.
    double amount;
};

struct Grey {
    int channels;
};

struct Blur {
    int kernelSize;
    double sigma;
};

struct ToTensor {
    bool divides;
};

struct Normalize {
    std::vector<double> mean;
    std::vector<double> deviation;
};

using Operation = std::variant<Resize, Crop, Flip, Warp, Adjust, Grey, Blur, ToTensor, Normalize>;
using Plan = std::vector<Operation>;

QSize sizeAfter(const Operation& operation, QSize size);
/// From the coordinates before to those after.
QTransform transformOf(const Operation& operation, QSize size);
bool movesPixels(const Operation& operation);

} // namespace proofsheet::op

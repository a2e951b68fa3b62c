#include "model/transforms/Step.h"

#include <QtMath>

#include <cmath>

namespace proofsheet {
namespace {

using op::Plan;

Parameter length(const char* name, const char* help)
{
    return {name, Parameter::Whole, help, {1, longestOutputSide}, {8, 1024}};
}
Parameter margin(const char* name, const char* help, std::vector<double> byDefault = {})
{
    return {name, Parameter::Whole, help, {0, longestOutputSide}, {0, 256}, std::move(byDefault)};
}
Parameter chance()
{
    return {"p", Parameter::Real, "How likely the step is", {0, 1}, {0, 1}, {0.5}};
}
Parameter fillColour(double level = 0)
{
    return {"fill",
            Parameter::Channels,
            "The grey level, or red, green and blue, of new pixels",
            {0, 255},
            {0, 255},
            {level}};
}

Parameter filterChoice(op::Filter byDefault, qsizetype count)
{
    const QStringList names{u"nearest"_s,   u"bilinear"_s, u"bicubic"_s, u"cv_nearest"_s,
                            u"cv_linear"_s, u"cv_cubic"_s, u"cv_area"_s};
    return {"interpolation",
            Parameter::Choice,
            count > 3 ? "Pillow's filters, or with cv_ OpenCV's" : "The filter",
            {},
            {},
            {double(byDefault)},
            names.first(count)};
}

std::vector<Parameter> sizedBy(const char* sizeHelp, std::initializer_list<Parameter> more = {})
{
    std::vector parameters{length("size", sizeHelp), length("width", "With height, instead of size"),
                           length("height", "With width, instead of size")};
    parameters.insert(parameters.end(), more);
    return parameters;
}

QString checkSized(const Step& step)
{
    const bool hasPair = step.has("width") && step.has("height");
    if (step.has("size") ? !step.has("width") && !step.has("height") : hasPair)
        return {};
    return phrase("%1 takes either one size, or both width and height.", step.type->name);
}

QSize sizeIn(const Step& step)
{
    return step.has("size") ? QSize(step.whole("size"), step.whole("size"))
                            : QSize(step.whole("width"), step.whole("height"));
}
op::Filter filterIn(const Step& step)
{
    return op::Filter(step.whole("interpolation"));
}

op::Triple fillIn(const Step& step)
{
    const std::vector<double>& fill = step["fill"];
    return {fill.front(), fill[fill.size() / 2], fill.back()};
}

/// torchvision's pairs are (height, width).
QString pythonSize(const Step& step)
{
    return step.has("size") ? step.spelled("size")
                            : phrase("(%1, %2)", step.spelled("height"), step.spelled("width"));
}
QString pythonPair(const Step& step, const char* name)
{
    return phrase("(%1, %2)", exactText(step[name].front()), exactText(step[name].back()));
}

/// A call that ends in the step's filter; nothing for OpenCV's.
QString withPythonFilter(const Step& step, const QString& call)
{
    return filterIn(step) > op::Filter::Bicubic ? QString()
                                                : phrase("%1, interpolation=v2.InterpolationMode.%2)", call,
                                                         step.spelled("interpolation").toUpper());
}

int boundedSide(double side)
{
    return int(std::clamp(side, 1.0, 1e9));
}
int halfToEven(double value)
{
    return int(std::nearbyint(value));
}

void planResize(const Step& step, QSize size, Random&, Plan& plan)
{
    QSize target = sizeIn(step);
    if (step.has("size")) {
        double shortSide = step.number("size");
        double longSide = std::trunc(shortSide * std::max(size.width(), size.height())
                                     / std::min(size.width(), size.height()));
        if (step.has("max_size") && longSide > step.number("max_size")) {
            shortSide = std::trunc(step.number("max_size") * shortSide / longSide);
            longSide = step.number("max_size");
        }
        target = QSize(boundedSide(shortSide), boundedSide(longSide));
        if (size.width() > size.height())
            target.transpose();
    }
    plan.emplace_back(op::Resize{target, filterIn(step)});
}

QString checkResize(const Step& step)
{
    if (step.has("max_size") && (!step.has("size") || step.number("max_size") <= step.number("size")))
        return u"max_size goes with one size, and must be larger than it."_s;
    return checkSized(step);
}

void planCentreCrop(const Step& step, QSize size, Random&, Plan& plan)
{
    const QSize spare = size - sizeIn(step);
    plan.emplace_back(
        op::Crop{{QPoint(halfToEven(spare.width() / 2.0), halfToEven(spare.height() / 2.0)), sizeIn(step)}});
}

void planRandomCrop(const Step& step, QSize size, Random& random, Plan& plan)
{
    const int padding = step.whole("padding");
    // An image that is too small is padded on both sides by what it lacks, as pad_if_needed does.
    const auto offset = [&](int spare) {
        return random.between(std::min(spare + 2 * padding, 0), std::max(spare + 2 * padding, 0)) - padding;
    };
    const QSize spare = size - sizeIn(step);
    const int x = offset(spare.width());
    plan.emplace_back(op::Crop{{QPoint(x, offset(spare.height())), sizeIn(step)}, fillIn(step)});
}

QRect randomRegion(const Step& step, QSize size, Random& random)
{
    const std::vector<double>& ratios = step["ratio"];
    for (int attempt = 0; attempt < 10; ++attempt) {
        const double area = double(size.width()) * size.height() * step.draw("scale", random);
        const double ratio = std::exp(random.uniform(std::log(ratios.front()), std::log(ratios.back())));
        const QSize crop(halfToEven(std::sqrt(area * ratio)), halfToEven(std::sqrt(area / ratio)));
        if (!crop.isEmpty() && crop.boundedTo(size) == crop) {
            const int x = random.between(0, size.width() - crop.width());
            return {QPoint(x, random.between(0, size.height() - crop.height())), crop};
        }
    }
    const QSize crop =
        QSize(halfToEven(size.height() * ratios.back()), halfToEven(size.width() / ratios.front()))
            .boundedTo(size)
            .expandedTo({1, 1});
    return {QPoint((size.width() - crop.width()) / 2, (size.height() - crop.height()) / 2), crop};
}

void planRandomResizedCrop(const Step& step, QSize size, Random& random, Plan& plan)
{
    plan.emplace_back(op::Crop{randomRegion(step, size, random)});
    plan.emplace_back(op::Resize{sizeIn(step), filterIn(step)});
}

QMargins paddingIn(const Step& step)
{
    const auto side = [&](const char* name) { return step.whole(step.has(name) ? name : "padding"); };
    return {side("left"), side("top"), side("right"), side("bottom")};
}

void planLetterbox(const Step& step, QSize size, Random&, Plan& plan)
{
    const QSize frame = sizeIn(step);
    const double scale =
        std::min(double(frame.width()) / size.width(), double(frame.height()) / size.height());
    const QSize fitted =
        QSize(halfToEven(size.width() * scale), halfToEven(size.height() * scale)).expandedTo({1, 1});
    plan.emplace_back(op::Resize{fitted, filterIn(step)});
    plan.emplace_back(op::Crop{
        {QPoint((fitted.width() - frame.width()) / 2, (fitted.height() - frame.height()) / 2), frame},
        fillIn(step)});
}

template <Qt::Orientation direction>
void planFlip(const Step& step, QSize, Random& random, Plan& plan)
{
    if (random.chance(step.number("p")))
        plan.emplace_back(op::Flip{direction});
}

/// `linear` about the middle of the image, which lands in the middle of the result.
QTransform aboutMiddle(const QTransform& linear, QSize from, QSize to)
{
    return QTransform::fromTranslate(-from.width() / 2.0, -from.height() / 2.0) * linear
           * QTransform::fromTranslate(to.width() / 2.0, to.height() / 2.0);
}

void planRotate(const Step& step, QSize size, Random& random, Plan& plan)
{
    const QTransform turn = QTransform().rotate(-step.draw("degrees", random));
    QSize target = size;
    if (step.whole("expand") != 0) {
        // As Pillow rounds: outwards from where the corners land about the old middle.
        const QRectF bounds = aboutMiddle(turn, size, size).mapRect(QRectF(QPointF(), size));
        target = turn.m11() == 0 ? size.transposed()
                                 : bounds.adjusted(1e-9, 1e-9, -1e-9, -1e-9).toAlignedRect().size();
    }
    plan.emplace_back(op::Warp{aboutMiddle(turn, size, target), target, filterIn(step), fillIn(step)});
}

void planAffine(const Step& step, QSize size, Random& random, Plan& plan)
{
    const double degrees = step.draw("degrees", random);
    const double reach = step.number("translate");
    const int x = halfToEven(random.uniform(-reach, reach) * size.width());
    const int y = halfToEven(random.uniform(-reach, reach) * size.height());
    const double scale = step.draw("scale", random);
    const double shear = std::tan(qDegreesToRadians(step.draw("shear", random)));
    const QTransform linear =
        QTransform().translate(x, y).rotate(degrees).scale(scale, scale).shear(-shear, 0);
    plan.emplace_back(op::Warp{aboutMiddle(linear, size, size), size, filterIn(step), fillIn(step)});
}

} // namespace

std::vector<StepType> geometrySteps()
{
    using enum Parameter::Kind;
    const Parameter anyFilter = filterChoice(op::Filter::Bilinear, 7);
    const Parameter warpFilter = filterChoice(op::Filter::Nearest, 3);
    const Parameter::Limits anywhere{-longestOutputSide, longestOutputSide};
    return {
        {"resize", "Scales the short side to size, or the image to width and height",
         sizedBy("The short side", {length("max_size", "The most for the long side"), anyFilter}), "256",
         planResize,
         [](const Step& step) {
             return withPythonFilter(
                 step,
                 u"v2.Resize("_s + pythonSize(step)
                     + (step.has("max_size") ? u", max_size="_s + step.spelled("max_size") : QString()));
         },
         checkResize},
        {"center_crop", "Cuts out the middle; what lies outside the image is black",
         sizedBy("The side of a square"), "224", planCentreCrop,
         [](const Step& step) { return phrase("v2.CenterCrop(%1)", pythonSize(step)); }, checkSized},
        {"crop", "Cuts out a fixed rectangle",
         sizedBy("The side of a square", {{"x", Whole, "The left edge", anywhere, {0, 640}, {0}},
                                          {"y", Whole, "The top edge", anywhere, {0, 640}, {0}}}),
         "width=224, height=224",
         [](const Step& step, QSize, Random&, Plan& plan) {
             plan.emplace_back(op::Crop{{QPoint(step.whole("x"), step.whole("y")), sizeIn(step)}});
         },
         [](const Step& step) {
             return u"v2.Lambda(lambda x: v2.functional.crop(x, %1, %2, %3, %4))"_s.arg(step.whole("y"))
                 .arg(step.whole("x"))
                 .arg(sizeIn(step).height())
                 .arg(sizeIn(step).width());
         },
         checkSized},
        {"random_crop", "Cuts out a rectangle at a random place",
         sizedBy("The side of a square", {margin("padding", "Added on all sides first", {0}), fillColour()}),
         "224", planRandomCrop,
         [](const Step& step) {
             return phrase("v2.RandomCrop(%1, padding=%2, pad_if_needed=True, fill=%3)", pythonSize(step),
                           step.spelled("padding"), step.spelled("fill"));
         },
         checkSized},
        {"random_resized_crop", "Cuts out a random share of the image and scales it",
         sizedBy("The side of the square result",
                 {{"scale", Interval, "The share of the area", {0.001, 1}, {0.01, 1}, {0.08, 1}},
                  {"ratio", Interval, "Width over height", {0.01, 100}, {0.25, 4}, {0.75, 4.0 / 3}},
                  anyFilter}),
         "224", planRandomResizedCrop,
         [](const Step& step) {
             return withPythonFilter(step,
                                     phrase("v2.RandomResizedCrop(%1, scale=%2, ratio=%3", pythonSize(step),
                                            pythonPair(step, "scale"), pythonPair(step, "ratio")));
         },
         checkSized},
        {"pad",
         "Adds a border",
         {margin("padding", "On each side that is not named", {0}), margin("left", "Instead of padding"),
          margin("top", "Instead of padding"), margin("right", "Instead of padding"),
          margin("bottom", "Instead of padding"), fillColour()},
         "16",
         [](const Step& step, QSize size, Random&, Plan& plan) {
             plan.emplace_back(op::Crop{QRect(QPoint(), size) + paddingIn(step), fillIn(step)});
         },
         [](const Step& step) {
             const QMargins sides = paddingIn(step);
             return u"v2.Pad([%1, %2, %3, %4], fill=%5)"_s.arg(sides.left())
                 .arg(sides.top())
                 .arg(sides.right())
                 .arg(sides.bottom())
                 .arg(step.spelled("fill"));
         }},
        {"letterbox", "Fits the image into a frame and pads it evenly, as YOLO does",
         sizedBy("The side of a square frame", {fillColour(114), anyFilter}), "640", planLetterbox,
         [](const Step&) { return QString(); }, checkSized},
        {"hflip",
         "Mirrors left and right, and exchanges left and right keypoints",
         {chance()},
         "",
         planFlip<Qt::Horizontal>,
         [](const Step& step) { return phrase("v2.RandomHorizontalFlip(p=%1)", step.spelled("p")); }},
        {"vflip",
         "Mirrors top and bottom",
         {chance()},
         "",
         planFlip<Qt::Vertical>,
         [](const Step& step) { return phrase("v2.RandomVerticalFlip(p=%1)", step.spelled("p")); }},
        {"rotate",
         "Turns the image about its middle",
         {{"degrees", Interval, "Anticlockwise", {-360, 360}, {-180, 180}},
          {"expand", Switch, "Grow to keep the corners", {}, {}, {0}},
          fillColour(),
          warpFilter},
         "[-15, 15]",
         planRotate,
         [](const Step& step) {
             return withPythonFilter(
                 step, phrase("v2.RandomRotation(%1, expand=%2, fill=%3", pythonPair(step, "degrees"),
                              step.whole("expand") ? "True" : "False", step.spelled("fill")));
         },
         [](const Step& step) { return step.has("degrees") ? QString() : u"rotate needs its degrees."_s; }},
        {"affine",
         "Turns, shifts, scales and shears the image",
         {{"degrees", Interval, "Clockwise, as in torchvision", {-360, 360}, {-180, 180}, {0}},
          {"translate", Real, "The largest random shift, as a share of each side", {0, 1}, {0, 0.5}, {0}},
          {"scale", Interval, "The factor", {0.01, 100}, {0.25, 3}, {1}},
          {"shear", Interval, "Degrees along x", {-80, 80}, {-45, 45}, {0}},
          fillColour(),
          warpFilter},
         "[-10, 10], translate=0.1, scale=[0.9, 1.1]",
         planAffine,
         [](const Step& step) {
             return withPythonFilter(
                 step, phrase("v2.RandomAffine(%1, translate=(%2, %2), scale=%3, shear=%4, fill=%5",
                              pythonPair(step, "degrees"), step.spelled("translate"),
                              pythonPair(step, "scale"), pythonPair(step, "shear"), step.spelled("fill")));
         }},
    };
}

} // namespace proofsheet

#include "model/transforms/Step.h"

#include <cmath>

namespace proofsheet {
namespace {

constexpr std::array jitterNames{"brightness", "contrast", "saturation", "hue"};

void planJitter(const Step& step, QSize, Random& random, op::Plan& plan)
{
    std::vector<op::Adjust> adjustments;
    for (size_t kind = 0; kind < jitterNames.size(); ++kind) {
        const double reach = step.number(jitterNames[kind]);
        const double amount = kind == op::Adjust::Hue ? random.uniform(-reach, reach)
                                                      : random.uniform(std::max(0.0, 1 - reach), 1 + reach);
        adjustments.push_back({op::Adjust::Kind(kind), amount});
    }
    // All four are always drawn, so that moving one slider leaves the others' draws alone.
    random.shuffle(adjustments);
    std::ranges::copy_if(adjustments, std::back_inserter(plan),
                         [&](const op::Adjust& adjust) { return step.number(jitterNames[adjust.kind]) > 0; });
}

QString pythonList(const Step& step, const char* name)
{
    return step[name].size() == 1 ? phrase("[%1]", step.spelled(name)) : step.spelled(name);
}

} // namespace

std::vector<StepType> toneSteps()
{
    using enum Parameter::Kind;
    const auto factor = [](const char* name) {
        return Parameter{name,    Real,   "The factor is drawn from 1 minus this to 1 plus this",
                         {0, 10}, {0, 1}, {0}};
    };
    return {
        {"color_jitter",
         "Changes the colours at random, in a random order",
         {factor("brightness"),
          factor("contrast"),
          factor("saturation"),
          {"hue", Real, "The largest shift, as a share of a full turn", {0, 0.5}, {0, 0.5}, {0}}},
         "0.4, contrast=0.4, saturation=0.4, hue=0.1",
         planJitter,
         [](const Step& step) {
             return phrase("v2.ColorJitter(brightness=%1, contrast=%2, saturation=%3, hue=%4)",
                           step.spelled("brightness"), step.spelled("contrast"), step.spelled("saturation"),
                           step.spelled("hue"));
         },
         nullptr,
         StepType::ImageOnly},
        {"grayscale",
         "Drops the colour",
         {{"channels", Whole, "1, or 3 equal ones", {1, 3}, {1, 3}, {1}}},
         "",
         [](const Step& step, QSize, Random&, op::Plan& plan) {
             plan.emplace_back(op::Grey{step.whole("channels")});
         },
         [](const Step& step) {
             return phrase("v2.Grayscale(num_output_channels=%1)", step.spelled("channels"));
         },
         [](const Step& step) {
             return step.whole("channels") == 2 ? u"grayscale gives 1 or 3 channels."_s : QString();
         },
         StepType::ImageOnly},
        {"gaussian_blur",
         "Blurs the image",
         {{"kernel_size", Whole, "An odd number of pixels", {1, 255}, {1, 31}, {9}},
          {"sigma", Interval, "In pixels", {0.01, 100}, {0.1, 10}, {0.1, 2}}},
         "",
         [](const Step& step, QSize, Random& random, op::Plan& plan) {
             plan.emplace_back(op::Blur{step.whole("kernel_size"), step.draw("sigma", random)});
         },
         [](const Step& step) {
             return phrase("v2.GaussianBlur(%1, sigma=%2)", step.spelled("kernel_size"),
                           step.spelled("sigma"));
         },
         [](const Step& step) {
             return step.whole("kernel_size") % 2 == 0 ? u"kernel_size must be odd."_s : QString();
         }},
        {"to_tensor",
         "Makes a float tensor, channels first",
         {{"divide", Switch, "Divide by 255; early torchvision did not", {}, {}, {1}}},
         "",
         [](const Step& step, QSize, Random&, op::Plan& plan) {
             plan.emplace_back(op::ToTensor{step.whole("divide") != 0});
         },
         [](const Step& step) {
             return phrase("v2.ToImage(), v2.ToDtype(torch.float32, scale=%1)",
                           step.whole("divide") ? "True" : "False");
         },
         nullptr,
         StepType::ImageOnly},
        {"normalize",
         "Subtracts the mean and divides by the standard deviation",
         {{"mean", Channels, "One, or one for each channel", {-1e6, 1e6}, {0, 1}, {0.485, 0.456, 0.406}},
          {"std", Channels, "One, or one for each channel", {1e-9, 1e6}, {0.01, 1}, {0.229, 0.224, 0.225}}},
         "",
         [](const Step& step, QSize, Random&, op::Plan& plan) {
             plan.emplace_back(op::Normalize{step["mean"], step["std"]});
         },
         [](const Step& step) {
             return phrase("v2.Normalize(mean=%1, std=%2)", pythonList(step, "mean"),
                           pythonList(step, "std"));
         },
         nullptr,
         StepType::TensorOnly},
    };
}

} // namespace proofsheet

#include "model/transforms/Pipeline.h"

#include "model/geometry/Mask.h"

#include <xxhash.h>

namespace proofsheet {

std::span<const Pipeline::Preset> Pipeline::presets()
{
    static constexpr std::array<Preset, 4> all{{
        {"ImageNet evaluation", "resize(256), center_crop(224), to_tensor, normalize"},
        {"ImageNet training", "random_resized_crop(224), hflip, to_tensor, normalize"},
        {"CelebA 64",
         "resize(64), center_crop(64), to_tensor, normalize(mean=[0.5, 0.5, 0.5], std=[0.5, 0.5, 0.5])"},
        {"Detection letterbox 640", "letterbox(640), to_tensor"},
    }};
    return all;
}

bool Pipeline::isRandom() const
{
    const auto withSeed = [this](quint64 seed) { return plan({1500, 1000}, seed, {}).value_or(op::Plan()); };
    const op::Plan first = withSeed(0);
    for (quint64 seed = 1; seed < 24; ++seed) {
        if (withSeed(seed) != first)
            return true;
    }
    return false;
}

Pipeline Pipeline::imageSteps() const
{
    return firstSteps(
        std::ranges::find_if(steps, [](const Step& step) { return step.isEnabled && step.is("to_tensor"); })
        - steps.begin());
}

std::optional<Pipeline::Problem> Pipeline::problem() const
{
    bool isTensor = false;
    for (size_t place = 0; place < steps.size(); ++place) {
        const Step& step = steps[place];
        if (!step.isEnabled)
            continue;
        if (const QString message = step.type->check ? step.type->check(step) : QString(); !message.isEmpty())
            return Problem{place, message};
        if (step.type->input == (isTensor ? StepType::ImageOnly : StepType::TensorOnly))
            return Problem{place, phrase(isTensor ? "%1 works on an image, so it cannot come after to_tensor."
                                                  : "%1 needs to_tensor before it.",
                                         step.type->name)};
        isTensor = isTensor || step.is("to_tensor");
    }
    return std::nullopt;
}

QStringList Pipeline::warnings() const
{
    QStringList found;
    std::optional<bool> isUnitScale;
    for (const Step& step : steps) {
        if (step.isEnabled && step.is("to_tensor"))
            isUnitScale = step.whole("divide") != 0;
        if (!step.isEnabled || !step.is("normalize") || !isUnitScale)
            continue;
        const double mean = std::ranges::max(step["mean"]);
        if (*isUnitScale && mean > 1)
            found.append(phrase("The mean %1 is on the scale 0..255, but to_tensor gives 0..1.",
                                step.spelled("mean")));
        else if (!*isUnitScale && mean > 0 && mean <= 1)
            found.append(phrase("The mean %1 is on the scale 0..1, but to_tensor(divide=false) gives 0..255.",
                                step.spelled("mean")));
        isUnitScale.reset();
    }
    return found;
}

Result<op::Plan> Pipeline::plan(QSize size, quint64 seed, std::string_view sampleName) const
{
    if (const std::optional<Problem> wrong = problem())
        return fail(wrong->message);
    Random seeds(XXH3_64bits_withSeed(sampleName.data(), sampleName.size(), seed));
    op::Plan plan;
    plan.reserve(steps.size() + 2);
    for (const Step& step : steps) {
        if (!step.isEnabled)
            continue;
        Random random(seeds.next());
        const size_t first = plan.size();
        step.type->plan(step, size, random, plan);
        for (const op::Operation& operation : std::span(plan).subspan(first)) {
            size = op::sizeAfter(operation, size);
            if (op::movesPixels(operation)
                && (std::max(size.width(), size.height()) > longestOutputSide
                    || pixelCount(size) > mostPixels / 4)) {
                return fail(phrase("%1 would give %2 × %3 pixels; the limit is %4 a side and %5 in all",
                                   step.type->name, size.width(), size.height(), longestOutputSide,
                                   mostPixels / 4),
                            {}, Error::Code::TooLarge);
            }
        }
    }
    return plan;
}

QString Pipeline::torchvisionCode() const
{
    QString code = u"import torch\nfrom torchvision.transforms import v2\n\ntransform = v2.Compose([\n"_s;
    for (const Step& step : steps) {
        if (!step.isEnabled)
            continue;
        const QString call = step.type->torchvision(step);
        code += call.isEmpty() ? phrase("    # %1 has no equivalent in torchvision\n", text(step))
                               : phrase("    %1,\n", call);
    }
    return code + "])\n"_L1;
}

} // namespace proofsheet

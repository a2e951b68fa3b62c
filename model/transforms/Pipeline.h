#pragma once

#include "model/transforms/Step.h"

#include <optional>
#include <span>

namespace proofsheet {

struct Pipeline {
    static constexpr size_t mostSteps = 100;

    struct Problem {
        size_t step;
        QString message;
    };
    struct Preset {
        const char* name;
        const char* text;
    };

    std::vector<Step> steps;

    /// Unchecked lets through what problem() would name.
    enum Strictness { Checked, Unchecked };

    /// An error points at the characters at fault.
    static Result<Pipeline> parse(const QString& text, Strictness strictness = Checked);
    /// The steps that are switched on, with the arguments that differ from their defaults.
    QString text() const;
    static QString text(const Step& step);
    static std::span<const Preset> presets();

    bool isActive() const { return std::ranges::any_of(steps, &Step::isEnabled); }
    /// Whether another seed can give another result.
    bool isRandom() const;
    Pipeline firstSteps(size_t count) const
    {
        return {{steps.begin(), steps.begin() + qsizetype(std::min(count, steps.size()))}};
    }
    /// The steps before to_tensor.
    Pipeline imageSteps() const;

    /// The first step with wrong arguments, or in a place where it cannot work.
    std::optional<Problem> problem() const;
    /// What works but is probably not meant, such as a mean on the wrong scale.
    QStringList warnings() const;

    /// Makes the random choices. They depend on the seed, the sample's name and the step's place
    /// among those that are switched on, and so not on the filter or the order of the samples.
    Result<op::Plan> plan(QSize size, quint64 seed, std::string_view sampleName) const;

    /// Python, with a comment for each step that torchvision does not have.
    QString torchvisionCode() const;

    bool operator==(const Pipeline&) const = default;
};

} // namespace proofsheet

#pragma once

#include "model/base/Random.h"
#include "model/base/Result.h"
#include "model/transforms/Operation.h"

namespace proofsheet {

/// The longest side that a pipeline may produce.
constexpr int longestOutputSide = 16384;

struct Parameter {
    enum Kind {
        Whole,
        Real,
        Switch,
        /// One of `choices`, kept as its place there.
        Choice,
        /// A least and a most, to draw between. One number stands for both.
        Interval,
        /// One number, or one for each channel.
        Channels,
    };
    struct Limits {
        double least = 0;
        double most = 1;
    };

    const char* name;
    Kind kind;
    const char* help;
    Limits allowed;
    /// The part of `allowed` that a slider covers.
    Limits usual;
    /// Empty for a parameter that may be left unset.
    std::vector<double> byDefault;
    QStringList choices;
};

struct Step;

/// A kind of step. The panel, the text form and the manual all derive from these.
struct StepType {
    /// What it works on, for telling whether the order of a pipeline makes sense.
    enum Input { Either, ImageOnly, TensorOnly };

    const char* name;
    const char* help;
    /// The first may be given without its name.
    std::vector<Parameter> parameters;
    /// The arguments that a step gets when it is added in the panel.
    const char* example;
    void (*plan)(const Step&, QSize, Random&, op::Plan&);
    /// The equivalent in torchvision.transforms.v2; empty when there is none.
    QString (*torchvision)(const Step&);
    /// Says what is wrong with a combination of arguments, if anything.
    QString (*check)(const Step&) = nullptr;
    Input input = Either;
};

struct Step {
    const StepType* type = nullptr;
    /// One for each parameter; empty when it is unset.
    std::vector<std::vector<double>> values;
    bool isEnabled = true;

    bool is(std::string_view name) const { return type->name == name; }
    const std::vector<double>& operator[](std::string_view parameter) const;
    /// Keeps "one size, or width and height" true by changing the others of the three.
    void set(std::string_view parameter, std::vector<double> value);
    bool has(std::string_view parameter) const { return !(*this)[parameter].empty(); }
    double number(std::string_view parameter) const { return (*this)[parameter].front(); }
    int whole(std::string_view parameter) const { return int(number(parameter)); }
    /// A Choice's name, or a number or a list as Python spells it.
    QString spelled(std::string_view parameter) const;
    /// From an Interval.
    double draw(std::string_view parameter, Random& random) const
    {
        return random.uniform((*this)[parameter].front(), (*this)[parameter].back());
    }

    bool operator==(const Step&) const = default;
};

const std::vector<StepType>& stepTypes();
std::vector<StepType> geometrySteps();
std::vector<StepType> toneSteps();

} // namespace proofsheet

#include "model/transforms/Step.h"

namespace proofsheet {
namespace {

size_t placeOf(const StepType& type, std::string_view parameter)
{
    return std::ranges::find(type.parameters, parameter, &Parameter::name) - type.parameters.begin();
}

} // namespace

const std::vector<double>& Step::operator[](std::string_view parameter) const
{
    return values.at(placeOf(*type, parameter));
}

void Step::set(std::string_view parameter, std::vector<double> value)
{
    if (parameter == "size" || parameter == "width" || parameter == "height") {
        if (value.empty())
            return;
        const bool isOneSize = parameter == "size";
        const std::vector<double> size = std::exchange(values[placeOf(*type, "size")], {});
        for (const char* side : {"width", "height"}) {
            if (isOneSize || !size.empty())
                values[placeOf(*type, side)] = isOneSize ? std::vector<double>() : size;
        }
        if (!isOneSize && is("resize"))
            values[placeOf(*type, "max_size")].clear();
    }
    values.at(placeOf(*type, parameter)) = std::move(value);
}

QString Step::spelled(std::string_view parameter) const
{
    const Parameter& declared = type->parameters.at(placeOf(*type, parameter));
    if (declared.kind == Parameter::Switch)
        return whole(parameter) != 0 ? u"true"_s : u"false"_s;
    if (declared.kind == Parameter::Choice)
        return declared.choices[whole(parameter)];
    QStringList numbers;
    std::ranges::transform((*this)[parameter], std::back_inserter(numbers), exactText);
    return numbers.size() == 1 ? numbers.first() : phrase("[%1]", numbers.join(u", "));
}

const std::vector<StepType>& stepTypes()
{
    static const std::vector<StepType> all = [] {
        std::vector<StepType> types = geometrySteps();
        std::ranges::copy(toneSteps(), std::back_inserter(types));
        return types;
    }();
    return all;
}

} // namespace proofsheet

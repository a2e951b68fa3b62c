#include "views/transforms/StepEditor.h"

#include "views/common/NumberSlider.h"
#include "views/common/Widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

namespace proofsheet {
namespace {

size_t sliderCount(const Parameter& parameter, const Step& step)
{
    if (parameter.kind == Parameter::Channels)
        return step[parameter.name].size();
    return parameter.kind == Parameter::Interval ? 2 : 1;
}

} // namespace

StepEditor::StepEditor() : m_form(new QFormLayout(this))
{
    m_form->setContentsMargins({});
    m_form->setVerticalSpacing(4);
}

void StepEditor::setStep(const Step& step)
{
    const bool hasSameShape =
        step.type == m_step.type
        && (!step.type || std::ranges::all_of(step.type->parameters, [&](const Parameter& parameter) {
               return sliderCount(parameter, step) == sliderCount(parameter, m_step);
           }));
    m_step = step;
    if (!hasSameShape) {
        m_updaters.clear();
        while (m_form->rowCount() > 0)
            m_form->removeRow(0);
        for (const Parameter& parameter :
             step.type ? std::span(step.type->parameters) : std::span<const Parameter>())
            addControls(parameter);
    }
    for (const std::function<void()>& update : m_updaters)
        update();
}

void StepEditor::change(const Parameter& parameter, std::vector<double> value)
{
    Step step = m_step;
    step.set(parameter.name, std::move(value));
    emit edited(step);
}

void StepEditor::addControls(const Parameter& parameter)
{
    const QString name = toText(parameter.name);
    if (parameter.kind == Parameter::Switch) {
        auto* box = new QCheckBox(name);
        box->setToolTip(toText(parameter.help));
        connect(box, &QCheckBox::clicked, this,
                [this, &parameter](bool isOn) { change(parameter, {double(isOn)}); });
        m_updaters.emplace_back(
            [this, box, &parameter] { box->setChecked(m_step.whole(parameter.name) != 0); });
        m_form->addRow(QString(), box);
    } else if (parameter.kind == Parameter::Choice) {
        auto* box = new QComboBox;
        box->setToolTip(toText(parameter.help));
        box->addItems(parameter.choices);
        connect(box, &QComboBox::activated, this,
                [this, &parameter](int place) { change(parameter, {double(place)}); });
        m_updaters.emplace_back(
            [this, box, &parameter] { box->setCurrentIndex(m_step.whole(parameter.name)); });
        m_form->addRow(name, box);
    } else {
        const size_t count = sliderCount(parameter, m_step);
        for (size_t place = 0; place < count; ++place)
            addSlider(parameter, place, count);
    }
}

void StepEditor::addSlider(const Parameter& parameter, size_t place, size_t count)
{
    const bool isInterval = parameter.kind == Parameter::Interval;
    const char* part = count == 1   ? ""
                       : isInterval ? std::array{" from", " to"}[place]
                                    : std::array{" R", " G", " B"}[place];
    const QString name = phrase("%1%2", parameter.name, part);
    const bool isWhole = parameter.kind == Parameter::Whole || parameter.allowed.most == 255;
    auto* slider = new NumberSlider(name, {parameter.usual.least, parameter.usual.most},
                                    {parameter.allowed.least, parameter.allowed.most},
                                    isWhole                     ? 0
                                    : parameter.usual.most > 10 ? 1
                                                                : 3,
                                    parameter.byDefault.empty() && count == 1);
    slider->setToolTip(toText(parameter.help));
    m_form->addRow(name, slider);

    m_updaters.emplace_back([this, slider, &parameter, place] {
        const std::vector<double>& values = m_step[parameter.name];
        slider->setValue(values.empty() ? std::nullopt
                                        : std::optional(values[std::min(place, values.size() - 1)]));
    });
    connect(slider, &NumberSlider::moved, this,
            [this, &parameter, place, count, isInterval](std::optional<double> number) {
                if (!number)
                    return change(parameter, {});
                std::vector<double> values = m_step[parameter.name];
                values.resize(count, values.empty() ? *number : values.back());
                values[place] = *number;
                // One end of an interval pushes the other.
                if (isInterval && values[0] > values[1])
                    values = {*number, *number};
                change(parameter, values);
            });
}

} // namespace proofsheet

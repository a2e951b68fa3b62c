#include "model/transforms/Pipeline.h"

#include "model/base/TextError.h"

#include <QRegularExpression>

namespace proofsheet {
namespace {

class PipelineParser {
public:
    explicit PipelineParser(const QString& text) : m_text(text) { advance(); }

    Result<Pipeline> parse(Pipeline::Strictness strictness)
    {
        Pipeline pipeline;
        std::vector<TextRange> ranges;
        while (!m_token.isEmpty()) {
            const qsizetype start = m_range.position;
            if (pipeline.steps.size() == Pipeline::mostSteps)
                return failAt(m_range, phrase("A pipeline can have %1 steps.", Pipeline::mostSteps));
            Result<Step> step = parseStep();
            if (!step)
                return fail(step.error());
            pipeline.steps.push_back(std::move(*step));
            ranges.push_back({start, m_previousEnd - start});
            if (!take(u",") && !m_token.isEmpty())
                return failAt(m_range, u"Expected a comma before the next step."_s);
        }
        if (const std::optional<Pipeline::Problem> problem = pipeline.problem();
            problem && strictness == Pipeline::Checked)
            return failAt(ranges[problem->step], problem->message);
        return pipeline;
    }

private:
    void advance()
    {
        static const QRegularExpression token(u"[\\w.+-]+|\\S"_s);
        m_previousEnd = m_range.end();
        const QRegularExpressionMatch match = token.match(m_text, m_previousEnd);
        m_token = match.captured().toLower();
        m_range = match.hasMatch() ? TextRange{match.capturedStart(), match.capturedLength()}
                                   : TextRange{m_text.size(), 0};
    }

    bool take(QStringView token)
    {
        if (m_token != token)
            return false;
        advance();
        return true;
    }

    /// The place of the present token among the items' names.
    Result<size_t> takeName(const auto& items, const QHash<QString, QString>& synonyms,
                            const QString& complaint)
    {
        QStringList names;
        for (const auto& item : items)
            names.append(toText(item.name));
        const qsizetype place = names.indexOf(names.contains(m_token) ? m_token : synonyms.value(m_token));
        if (place < 0) {
            const QString hint = suggestion(m_token, names);
            return failAt(m_range,
                          phrase("%1 \"%2\".%3", complaint, m_token,
                                 hint.isEmpty() ? phrase(" There are: %1.", names.join(u", ")) : hint));
        }
        advance();
        return place;
    }

    Result<Step> parseStep()
    {
        const Result<size_t> place =
            takeName(stepTypes(), {{u"scale"_s, u"resize"_s}}, u"There is no step"_s);
        if (!place)
            return fail(place.error());
        Step step{&stepTypes()[*place]};
        for (const Parameter& parameter : step.type->parameters)
            step.values.push_back(parameter.byDefault);
        if (!take(u"("))
            return step;
        std::vector<bool> given(step.values.size());
        while (!take(u")")) {
            if (Result<> parsed = parseArgument(step, given); !parsed)
                return fail(parsed.error());
            if (!take(u",") && m_token != u")")
                return failAt(m_range, u"Expected a comma or a closing bracket here."_s);
        }
        return step;
    }

    Result<> parseArgument(Step& step, std::vector<bool>& given)
    {
        static const QHash<QString, QString> synonyms{{u"filter"_s, u"interpolation"_s},
                                                      {u"left"_s, u"x"_s},
                                                      {u"top"_s, u"y"_s},
                                                      {u"angle"_s, u"degrees"_s},
                                                      {u"num_output_channels"_s, u"channels"_s}};
        const TextRange start = m_range;
        Result<size_t> place = 0;
        if (QStringView(m_text).sliced(m_range.end()).trimmed().startsWith(u'=')) {
            place = takeName(step.type->parameters, synonyms, phrase("%1 has no parameter", step.type->name));
            take(u"=");
        } else if (std::ranges::count(given, true) > 0 && !m_token.isEmpty()) {
            return failAt(
                start,
                u"Only the first value can go without its name. Pairs are always named, as in width=320, height=200."_s);
        }
        if (!place)
            return fail(place.error());
        const Parameter& parameter = step.type->parameters[*place];
        if (given[*place])
            return failAt(start, phrase("%1 is given twice.", parameter.name));
        given[*place] = true;
        return parseValue(parameter).map(
            [&](std::vector<double> value) { step.values[*place] = std::move(value); });
    }

    Result<std::vector<double>> parseValue(const Parameter& parameter)
    {
        if (parameter.kind == Parameter::Choice || parameter.kind == Parameter::Switch)
            return parseWord(parameter);
        const TextRange start = m_range;
        const bool isList = take(u"[") || take(u"(");
        std::vector<double> numbers;
        do {
            bool isNumber = false;
            const double number = m_token.toDouble(&isNumber);
            if (!isNumber || number != std::clamp(number, parameter.allowed.least, parameter.allowed.most)
                || (parameter.kind == Parameter::Whole && number != std::trunc(number))) {
                return failAt(m_range,
                              phrase("%1 is a %2 from %3 to %4.", parameter.name,
                                     parameter.kind == Parameter::Whole ? "whole number" : "number",
                                     exactText(parameter.allowed.least), exactText(parameter.allowed.most)));
            }
            numbers.push_back(number);
            advance();
        } while (isList && take(u",") && m_token != u"]" && m_token != u")");
        if (isList && !take(u"]") && !take(u")"))
            return failAt(m_range, u"Expected a comma or the end of the list here."_s);

        const TextRange whole{start.position, m_previousEnd - start.position};
        if (parameter.kind == Parameter::Interval && (numbers.size() > 2 || numbers.front() > numbers.back()))
            return failAt(whole, phrase("%1 is one number, or [least, most].", parameter.name));
        if (parameter.kind == Parameter::Channels && numbers.size() != 1 && numbers.size() != 3)
            return failAt(whole,
                          phrase("%1 is one number, or three: for red, green and blue.", parameter.name));
        if (parameter.kind <= Parameter::Real && numbers.size() > 1)
            return failAt(whole,
                          phrase("%1 is one number. Pairs are always named, as in width=320, height=200.",
                                 parameter.name));
        return numbers;
    }

    Result<std::vector<double>> parseWord(const Parameter& parameter)
    {
        const QStringList words =
            parameter.kind == Parameter::Switch ? QStringList{u"false"_s, u"true"_s} : parameter.choices;
        const bool isQuoted = take(u"\"") || take(u"'");
        const qsizetype place = words.indexOf(m_token);
        if (place < 0)
            return failAt(m_range, phrase("%1 is one of: %2.", parameter.name, words.join(u", ")));
        advance();
        if (isQuoted && !take(u"\"") && !take(u"'"))
            return failAt(m_range, u"Expected a closing quote here."_s);
        return std::vector{double(place)};
    }

    const QString& m_text;
    /// In lower case; empty at the end.
    QString m_token;
    TextRange m_range;
    qsizetype m_previousEnd = 0;
};

} // namespace

Result<Pipeline> Pipeline::parse(const QString& text, Strictness strictness)
{
    return PipelineParser(text).parse(strictness);
}

QString Pipeline::text(const Step& step)
{
    QStringList arguments;
    for (const Parameter& parameter : step.type->parameters) {
        // A reader should not have to know which numbers normalize uses by default.
        if (step[parameter.name] == parameter.byDefault && !step.is("normalize"))
            continue;
        const QString value = step.spelled(parameter.name);
        const bool speaksForItself =
            &parameter == step.type->parameters.data() && parameter.byDefault.empty();
        arguments.append(speaksForItself ? value : phrase("%1=%2", parameter.name, value));
    }
    return arguments.isEmpty() ? toText(step.type->name)
                               : phrase("%1(%2)", step.type->name, arguments.join(u", "));
}

QString Pipeline::text() const
{
    QStringList parts;
    for (const Step& step : steps) {
        if (step.isEnabled)
            parts.append(text(step));
    }
    return parts.join(u", ");
}

} // namespace proofsheet

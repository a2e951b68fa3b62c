#include "model/query/Evaluate.h"

#include "model/base/Parallel.h"
#include "model/checks/Check.h"
#include "model/query/Comparison.h"

namespace proofsheet::query {
namespace {

/// What a part of a query says about every row.
struct Verdicts {
    /// For a part about objects, this is what it says when the object fields are missing.
    std::vector<Truth> samples;
    std::vector<Truth> objects;
    bool isAboutObjects = false;
    bool namesPredictions = false;
};

Field countField()
{
    return {.name = u"count(…)"_s};
}

/// Without a scan, "finding = image-dark" would quietly match nothing.
Needs needsOfChecksIn(const Node& node, const Field& field)
{
    const bool namesPixelCheck =
        field.needs.testFlag(Need::Findings) && std::ranges::any_of(node.values, [](const Token& value) {
            const Check* named = findCheck(value.text.toLower().toStdString());
            return named && named->stage == Check::Pixels;
        });
    return namesPixelCheck ? Need::Measures : Needs();
}

/// Runs a query that has passed check().
class Evaluator {
public:
    Evaluator(const Fields& fields, Needs needs)
        : m_fields(fields),
          m_snapshot(fields.snapshot()),
          m_samples(m_snapshot.dataset->samples.size()),
          m_objects(needs.testFlag(Need::Predictions) ? m_snapshot.objectCount() : m_snapshot.truthCount())
    {}

    Matching match(const Node& query) const
    {
        Verdicts verdicts = run(query);
        Matching matching{
            std::vector<quint8>(m_samples), {}, verdicts.isAboutObjects, verdicts.namesPredictions};
        const auto isYes = [](Truth truth) { return truth == Truth::Yes; };
        if (!verdicts.isAboutObjects) {
            std::ranges::transform(verdicts.samples, matching.samples.begin(), isYes);
            return matching;
        }
        const Tally tally = count(verdicts);
        matching.objects.resize(verdicts.objects.size());
        std::ranges::transform(verdicts.objects, matching.objects.begin(), isYes);
        for (const Row sample : rowsUpTo(m_samples))
            matching.samples[sample] =
                tally.tested[sample] ? tally.matching[sample] > 0 : isYes(verdicts.samples[sample]);
        return matching;
    }

private:
    struct Tally {
        std::vector<double> matching;
        std::vector<quint8> tested;
    };

    Verdicts run(const Node& node) const
    {
        switch (node.kind) {
        case Node::Everything: return {std::vector(m_samples, Truth::Yes)};
        case Node::And: return combine(node, [](Truth a, Truth b) { return std::min(a, b); });
        case Node::Or: return combine(node, [](Truth a, Truth b) { return std::max(a, b); });
        case Node::Not: return negate(run(node.children.front()));
        case Node::Any:
        case Node::Count: return aggregate(node);
        default: return test(node);
        }
    }

    Verdicts test(const Node& node) const
    {
        const Field& field = *m_fields.find(node.field.text);
        const ColumnTest fill = compileTest(node, field).value();
        Verdicts verdicts{std::vector(m_samples, Truth::Unknown)};
        if (field.level == Field::Sample) {
            fill(verdicts.samples);
            return verdicts;
        }
        verdicts.isAboutObjects = true;
        verdicts.namesPredictions = field.needs.testFlag(Need::Predictions);
        verdicts.objects.resize(m_objects);
        fill(verdicts.objects);
        if (field.kind == Field::Set)
            std::ranges::fill(verdicts.samples,
                              truthOf(node.kind == Node::Compare && node.comparison == Operator::NotEqual));
        else if (node.kind == Node::Missing)
            std::ranges::fill(verdicts.samples, Truth::Yes);
        return verdicts;
    }

    static Verdicts negate(Verdicts verdicts)
    {
        for (std::vector<Truth>* column : {&verdicts.samples, &verdicts.objects})
            std::ranges::transform(*column, column->begin(), opposite);
        return verdicts;
    }

    /// Gives each object the verdict of its sample.
    void spread(Verdicts& verdicts) const
    {
        if (std::exchange(verdicts.isAboutObjects, true))
            return;
        verdicts.objects.resize(m_objects);
        const auto ofSample = [samples = verdicts.samples.data()](Row sample) { return samples[sample]; };
        const auto predicted =
            std::ranges::transform(m_snapshot.dataset->objects.sample, verdicts.objects.begin(), ofSample)
                .out;
        if (predicted != verdicts.objects.end())
            std::ranges::transform(m_snapshot.predictedObjects().sample, predicted, ofSample);
    }

    Verdicts combine(const Node& node, const auto& join) const
    {
        Verdicts result = run(node.children.front());
        for (const Node& child : std::span(node.children).subspan(1)) {
            Verdicts other = run(child);
            if (result.isAboutObjects || other.isAboutObjects) {
                spread(result);
                spread(other);
            }
            std::ranges::transform(result.samples, other.samples, result.samples.begin(), join);
            std::ranges::transform(result.objects, other.objects, result.objects.begin(), join);
            result.namesPredictions = result.namesPredictions || other.namesPredictions;
        }
        return result;
    }

    /// Counts each sample's matching objects, after taking out the predictions that are not in play.
    Tally count(Verdicts& verdicts) const
    {
        if (!verdicts.namesPredictions)
            verdicts.objects.resize(m_snapshot.truthCount());
        Tally tally{std::vector<double>(m_samples), std::vector<quint8>(m_samples)};
        parallelRanges(m_samples, 8192, [&](size_t begin, size_t end) {
            for (const Row sample : rowsBetween(begin, end)) {
                const RowRange truths = m_snapshot.dataset->objects.ofSample[sample];
                auto matching = std::count(verdicts.objects.begin() + truths.first,
                                           verdicts.objects.begin() + truths.past, Truth::Yes);
                bool tested = !truths.empty();
                for (const Row object :
                     verdicts.namesPredictions ? m_snapshot.predictionsOf(sample) : RowRange()) {
                    if (m_snapshot.isShown(object))
                        tested = true;
                    else
                        verdicts.objects[object] = Truth::No;
                    matching += verdicts.objects[object] == Truth::Yes ? 1 : 0;
                }
                tally.matching[sample] = double(matching);
                tally.tested[sample] = tested;
            }
        });
        return tally;
    }

    Verdicts aggregate(const Node& node) const
    {
        Verdicts inner = run(node.children.front());
        spread(inner);
        const std::vector<double> counts = count(inner).matching;
        Verdicts verdicts{std::vector<Truth>(m_samples)};
        if (node.kind == Node::Any) {
            std::ranges::transform(counts, verdicts.samples.begin(),
                                   [](double matching) { return truthOf(matching > 0); });
            return verdicts;
        }
        Field field = countField();
        field.readNumbers = [&counts](RowRange rows, double* out) {
            std::copy_n(counts.begin() + rows.first, rows.size(), out);
        };
        compileTest(node, field).value()(verdicts.samples);
        return verdicts;
    }

    const Fields& m_fields;
    const Snapshot& m_snapshot;
    Row m_samples;
    Row m_objects;
};

} // namespace

Result<const Field*> fieldNamed(const Token& name, const Fields& fields)
{
    const Field* field = fields.find(name.text);
    if (!field) {
        const bool isClass =
            fields.snapshot().dataset->categoryNames().contains(name.text, Qt::CaseInsensitive);
        return failAt(name.range, phrase("There is no field \"%1\".%2", name.text,
                                         isClass ? phrase(" Did you mean class = %1?", quoted(name.text))
                                                 : suggestion(name.text, fields.names())));
    }
    if (field->needs.testFlag(Need::Predictions) && !fields.snapshot().predictions)
        return failAt(name.range, phrase("\"%1\" needs predictions, and none are loaded.", field->name));
    return field;
}

Result<Needs> check(const Node& query, const Fields& fields)
{
    Needs needs;
    for (const Node& child : query.children) {
        Result<Needs> inner = check(child, fields);
        if (!inner)
            return inner;
        needs |= *inner;
    }
    if (query.kind == Node::Count)
        return compileTest(query, countField()).map([&](const ColumnTest&) { return needs; });
    if (!query.children.empty() || query.kind == Node::Everything)
        return needs;
    return fieldNamed(query.field, fields).and_then([&](const Field* field) {
        return compileTest(query, *field).map([&](const ColumnTest&) {
            return field->needs | needsOfChecksIn(query, *field);
        });
    });
}

Result<Matching> evaluate(const Node& query, const Fields& fields)
{
    return check(query, fields).map([&](Needs needs) { return Evaluator(fields, needs).match(query); });
}

} // namespace proofsheet::query

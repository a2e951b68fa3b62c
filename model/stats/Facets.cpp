#include "model/stats/Facets.h"

#include "model/base/Parallel.h"
#include "model/query/Terms.h"

namespace proofsheet {
namespace {

qint64 countMarked(std::span<const Truth> truths, Truth wanted, std::span<const quint8> marks)
{
    quint32 count = 0;
    for (size_t row = 0; row < marks.size(); ++row)
        count += quint8(truths[row] == wanted) & marks[row];
    return count;
}

} // namespace

bool hasValueList(const Field& field)
{
    constexpr qsizetype mostAttributeValues = 40;
    if (field.kind == Field::Choice && field.isAttribute)
        return field.isClosed || field.values.size() <= mostAttributeValues;
    return (field.name == "class"_L1 && field.level == Field::Object) || field.name == "split"_L1
           || field.name == "match"_L1 || field.needs.testFlag(Need::Tags);
}

std::vector<qint64> countValues(const Field& field, std::span<const quint8> marks)
{
    std::vector<qint64> counts(field.kind == Field::Flag ? 2 : field.values.size());
    if (field.kind == Field::Set) {
        std::vector<Truth> holders;
        std::ranges::transform(field.values, counts.begin(), [&](const QString& value) {
            holders.assign(marks.size(), Truth::No);
            field.markHolders(
                [wanted = value.toStdString()](std::string_view text) { return text == wanted; }, holders);
            return countMarked(holders, Truth::Yes, marks);
        });
        return counts;
    }
    std::array<double, 2048> codes{};
    for (size_t first = 0; first < marks.size(); first += codes.size()) {
        const RowRange rows = rowsBetween(first, std::min(marks.size(), first + codes.size()));
        field.readNumbers(rows, codes.data());
        for (const Row row : rows) {
            if (const double code = codes[row - first]; !std::isnan(code))
                counts[Row(code)] += marks[row];
        }
    }
    return counts;
}

std::vector<quint8> objectMarks(const query::Matching& matching, const Dataset& dataset)
{
    if (matching.isAboutObjects)
        return matching.objects;
    std::vector<quint8> marks(dataset.objects.size());
    std::ranges::transform(dataset.objects.sample, marks.begin(),
                           [samples = matching.samples.data()](Row sample) { return samples[sample]; });
    return marks;
}

Facets countFacets(const QString& query, const Selection& selection, const Fields& fields)
{
    const Snapshot& snapshot = fields.snapshot();
    const Dataset& dataset = *snapshot.dataset;
    const query::Terms terms(query);
    const std::vector<quint8> matchingObjects = objectMarks(selection.matching, dataset);
    Facets facets;
    std::mutex mutex;

    const auto countFlag = [&](const Field& field) {
        const std::span<const quint8> marks =
            field.level == Field::Sample ? selection.matching.samples : matchingObjects;
        // Forty attributes of 200,000 samples are counted straight from their bytes.
        const Attribute* attribute =
            field.level == Field::Sample ? findAttribute(dataset.samples.attributes, field.name) : nullptr;
        const std::vector<qint64> counts = attribute && attribute->kind == Attribute::Kind::Flag
                                               ? std::vector{countMarked(attribute->flags, Truth::No, marks),
                                                             countMarked(attribute->flags, Truth::Yes, marks)}
                                               : countValues(field, marks);
        const std::scoped_lock lock(mutex);
        facets.flags[field.name] = {counts[1], counts[0]};
    };
    const auto countList = [&](const Field& field) {
        QString others = query::Terms(terms).choose(field.name, {}).exclude(field.name, {}).text();
        if (field.needs.testFlag(Need::Predictions))
            others = query::Terms(others).add(u"not missing(match)"_s).text();
        Result<query::Matching> wider = fail(Error());
        if (others != terms.text())
            wider = query::parse(others).and_then(
                [&](const query::Node& node) { return query::evaluate(node, fields); });
        const query::Matching& matching = wider ? *wider : selection.matching;
        std::vector<qint64> counts = field.level == Field::Sample ? countValues(field, matching.samples)
                                     : wider ? countValues(field, objectMarks(matching, dataset))
                                             : countValues(field, matchingObjects);
        const std::scoped_lock lock(mutex);
        facets.values[field.name] = std::move(counts);
        if (field.name == "split"_L1)
            facets.samplesInAnySplit = std::ranges::count(matching.samples, 1);
    };
    parallelFor(fields.all().size(), [&](size_t index) {
        const Field& field = fields.all()[index];
        if (field.kind == Field::Flag && field.isAttribute)
            countFlag(field);
        else if (hasValueList(field) && (snapshot.predictions || !field.needs.testFlag(Need::Predictions)))
            countList(field);
    });
    return facets;
}

} // namespace proofsheet

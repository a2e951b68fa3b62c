#include "model/query/Selection.h"

#include "model/base/Parallel.h"
#include "model/base/Random.h"
#include "model/query/Ordering.h"

namespace proofsheet {
namespace {

Result<const Field*> sortFieldOf(const Filter& filter, const Fields& fields)
{
    if (filter.sortField.isEmpty())
        return nullptr;
    return query::fieldNamed({query::Token::Word, filter.sortField, {-1, 0}}, fields);
}

std::vector<Row> markedRows(const std::vector<quint8>& marks)
{
    std::vector<Row> rows(std::ranges::count(marks, 1) + 1);
    size_t count = 0;
    for (const Row row : rowsUpTo(marks.size())) {
        rows[count] = row;
        count += marks[row];
    }
    rows.pop_back();
    return rows;
}

/// Lists the objects in the order of the samples.
void collectObjects(Selection& selection, const Snapshot& snapshot)
{
    const query::Matching& matching = selection.matching;
    const ObjectTable& truths = snapshot.dataset->objects;
    selection.objectsInSamples = 0;
    for (const Row sample : selection.samples)
        selection.objectsInSamples += truths.ofSample[sample].size();
    std::vector<Row>& objects = selection.objects;
    objects.resize(
        (matching.isAboutObjects ? std::ranges::count(matching.objects, 1) : selection.objectsInSamples) + 1);
    size_t count = 0;
    const auto add = [&, marks = matching.isAboutObjects ? matching.objects.data() : nullptr](RowRange rows) {
        for (const Row row : rows) {
            objects[count] = row;
            count += marks ? marks[row] : 1;
        }
    };
    for (const Row sample : selection.samples) {
        add(truths.ofSample[sample]);
        if (matching.includesPredictions)
            add(snapshot.predictionsOf(sample));
    }
    objects.resize(count);
}

/// Lists the objects in the order of the field, and gives each sample the place of its first.
void sortByObjects(Selection& selection, const Field& field, bool descending, const Snapshot& snapshot)
{
    Scratch<quint64> keys;
    parallelInvoke({[&] { collectObjects(selection, snapshot); },
                    [&] { keys = sortKeys(field, snapshot.objectCount(), descending); }});
    const bool listsPredictions = selection.matching.includesPredictions;
    // Sorting by score should work without a query about scores.
    const bool ranksByPredictions = listsPredictions || field.needs.testFlag(Need::Predictions);
    Scratch<quint64> sampleKeys(snapshot.dataset->samples.size());
    parallelRanges(sampleKeys.size(), 8192, [&](size_t begin, size_t end) {
        for (const Row sample : rowsBetween(begin, end)) {
            quint64 best = std::numeric_limits<quint64>::max();
            for (const Row object : snapshot.dataset->objects.ofSample[sample])
                best = selection.matches(object) ? std::min(best, keys[object]) : best;
            for (const Row object : ranksByPredictions ? snapshot.predictionsOf(sample) : RowRange())
                best = !listsPredictions || selection.matches(object) ? std::min(best, keys[object]) : best;
            sampleKeys[sample] = best;
        }
    });
    sortRows(selection.samples, sampleKeys, field, descending);
    sortRows(selection.objects, keys, field, descending);
}

/// After samples were dropped: takes their objects and marks away too, and keeps the order of the rest.
void dropOthers(Selection& selection, const Snapshot& snapshot)
{
    query::Matching& matching = selection.matching;
    std::ranges::fill(matching.samples, 0);
    selection.objectsInSamples = 0;
    for (const Row sample : selection.samples) {
        matching.samples[sample] = 1;
        selection.objectsInSamples += snapshot.dataset->objects.ofSample[sample].size();
    }
    const auto isDropped = [&](Row object) {
        return matching.samples[snapshot.object(object).sample()] == 0;
    };
    std::erase_if(selection.objects, isDropped);
    for (const Row object : rowsUpTo(matching.objects.size()))
        matching.objects[object] = isDropped(object) ? 0 : matching.objects[object];
}

} // namespace

Result<Needs> needsOf(const Filter& filter, const Fields& fields)
{
    Result<Needs> needs = query::parse(filter.query).and_then([&](const query::Node& node) {
        return query::check(node, fields);
    });
    if (!needs)
        return needs;
    return sortFieldOf(filter, fields).map([&](const Field* field) {
        return field ? *needs | field->needs : *needs;
    });
}

Result<Selection> select(const Filter& filter, const Fields& fields)
{
    const Snapshot& snapshot = fields.snapshot();
    Result<query::Matching> matching = query::parse(filter.query).and_then([&](const query::Node& node) {
        return query::evaluate(node, fields);
    });
    const Result<const Field*> sortField = sortFieldOf(filter, fields);
    if (!matching || !sortField)
        return fail(matching ? sortField.error() : matching.error());

    Selection selection{.samples = markedRows(matching->samples), .matching = std::move(*matching)};
    const Field* field = *sortField;
    if (filter.shuffleSeed)
        Random(*filter.shuffleSeed).shuffle(selection.samples);
    if (field && field->level == Field::Sample)
        sortRows(selection.samples, sortKeys(*field, snapshot.dataset->samples.size(), filter.descending),
                 *field, filter.descending);
    if (field && field->level == Field::Object)
        sortByObjects(selection, *field, filter.descending, snapshot);
    else
        collectObjects(selection, snapshot);
    if (filter.shuffleSeed && !field)
        Random(*filter.shuffleSeed).shuffle(selection.objects);
    if (filter.limit && *filter.limit < selection.samples.size()) {
        selection.samples.resize(*filter.limit);
        dropOthers(selection, snapshot);
    }
    return selection;
}

Selection narrowed(const Selection& selection, std::vector<Row> samples, const Snapshot& snapshot)
{
    Selection result = selection;
    result.samples = std::move(samples);
    dropOthers(result, snapshot);
    return result;
}

} // namespace proofsheet

#include "app/export/ExportScope.h"

namespace proofsheet {

Selection ExportScope::chosenSelection() const
{
    const Snapshot& snapshot = shown.snapshot();
    MarkedRows rows = chosen;
    for (const Row object : chosen.objects)
        rows.samples.push_back(snapshot.object(object).sample());
    rows.tidy();
    Selection selection = narrowed(*shown.selection, rows.samples, snapshot);
    if (!chosen.objects.empty()) {
        selection.objects = chosen.objects;
        selection.matching.isAboutObjects = true;
        selection.matching.objects.assign(
            selection.matching.includesPredictions ? snapshot.objectCount() : snapshot.truthCount(), 0);
        for (const Row object : chosen.objects) {
            if (object < selection.matching.objects.size())
                selection.matching.objects[object] = 1;
        }
    }
    return selection;
}

std::optional<QString> ExportScope::chosenQuery() const
{
    constexpr size_t mostNames = 50;
    if (chosen.samples.empty() || chosen.samples.size() > mostNames)
        return std::nullopt;
    QStringList names;
    for (const Row sample : chosen.samples)
        names.append(shown.snapshot().dataset->samples.name.text(sample));
    const QString query =
        query::Terms(shown.filter.query).add(query::Terms({}).choose(u"name"_s, names).text()).text();
    const Result<Selection> found = select({query}, *shown.fields);
    return found && found->samples == chosen.samples ? std::optional(query) : std::nullopt;
}

} // namespace proofsheet

#include "loaders/coco/CocoCategories.h"

namespace proofsheet::coco {

CategoryIds::CategoryIds(const ParsedFile& parsed, Dataset& dataset, Document& document)
    : m_dataset(dataset),
      m_categoryOfId(
          indexFor(parsed.categories, [](const CategoryRecord& record) { return record.category.id; }))
{
    // In reverse, so that of two namesakes the first is taken first.
    for (auto category = qint32(dataset.categories.size()); category-- > 0;)
        m_unclaimed.insert(dataset.categories[category].name, category);
    const auto report = [&](std::string_view check, json::Span span, const QString& message) {
        dataset.findings.push_back(
            {check, describeProblem("category", span, message), noRow, noRow, parsed.file->path()});
    };
    for (const auto& batch : parsed.categories) {
        for (const auto& problem : batch->problems)
            report("record-invalid", batch->records[problem.record].span, problem.message);
        for (auto [span, category] : batch->records) {
            if (category.id == noId)
                continue;
            if (find(category.id) >= 0)
                report("id-duplicate", span,
                       phrase("the id %1 is used again", dataset.idTexts->text(category.id)));
            if (category.name.isEmpty())
                category.name = dataset.idTexts->text(category.id);
            m_categoryOfId.set(category.id, Row(merge(category)));
            m_isDeclared = true;
            document.categories.push_back({span, category.id, category.name});
        }
    }
}

qint32 CategoryIds::merge(const Category& category)
{
    if (!m_unclaimed.contains(category.name)) {
        m_dataset.categories.push_back(category);
        return qint32(m_dataset.categories.size() - 1);
    }
    const qint32 place = m_unclaimed.take(category.name);
    if (Category& known = m_dataset.categories[place]; known.keypointNames.isEmpty()) {
        known.keypointNames = category.keypointNames;
        known.skeleton = category.skeleton;
    }
    return place;
}

qint32 CategoryIds::addUnknown(SourceId id)
{
    // A column of random numbers must not become a million classes.
    constexpr qsizetype mostStandIns = 5000;
    if (m_standIns.size() >= mostStandIns && !m_standIns.contains(id))
        id = noId;
    if (!m_standIns.contains(id)) {
        const QString number = m_dataset.idTexts->text(id);
        const bool namedById = !isDeclared() && id != noId;
        m_standIns[id] = merge({namedById ? number : phrase("unknown %1", number).trimmed(), id});
    }
    return m_standIns[id];
}

} // namespace proofsheet::coco

#include "views/filters/FacetModel.h"

#include "views/filters/SplitBar.h"

namespace proofsheet {
namespace {

QString headingFor(const Field& field)
{
    static const QHash<QString, QString> headings{
        {u"class"_s, u"Classes"_s}, {u"label"_s, u"Labels"_s}, {u"split"_s, u"Splits"_s},
        {u"match"_s, u"Matches"_s}, {u"tag"_s, u"Tags"_s},     {u"object_tag"_s, u"Object tags"_s}};
    return headings.value(field.name, field.name);
}

bool hasThreeStates(const FacetModel::Entry& entry)
{
    return entry.kind == FacetModel::Entry::Flag || entry.field == "tag"_L1 || entry.field == "object_tag"_L1;
}

} // namespace

FacetModel::FacetModel(Browser& browser) : m_browser(browser)
{
    connect(&browser, &Browser::datasetChanged, this, [this] {
        const std::vector<qint64> counts = m_browser.shown().facets.values.value(u"class"_s);
        m_classOrder = allRows(counts.size());
        std::ranges::stable_sort(m_classOrder, std::greater(),
                                 [&](Row category) { return counts[category]; });
        follow();
    });
    connect(&browser, &Browser::shownChanged, this, &FacetModel::follow);
}

void FacetModel::setSearch(const QString& text)
{
    m_search = text.trimmed();
    follow();
}

std::vector<FacetModel::Entry> FacetModel::listEntries() const
{
    const Browser::Shown& shown = m_browser.shown();
    std::vector<Entry> entries;
    const auto add = [&](const QString& heading, Entry entry) {
        if (!entry.text.contains(m_search, Qt::CaseInsensitive))
            return;
        const auto last = std::find_if(entries.rbegin(), entries.rend(),
                                       [](const Entry& other) { return other.kind == Entry::Heading; });
        if (entries.empty() || (entries.back().field != entry.field && last->text != heading))
            entries.push_back({.text = heading});
        entries.push_back(std::move(entry));
    };
    const auto addValues = [&](const Field& field) {
        const bool isClass =
            field.name == "class"_L1 && qsizetype(m_classOrder.size()) == field.values.size();
        for (qsizetype place = 0; shown.facets.values.contains(field.name) && place < field.values.size();
             ++place) {
            const qsizetype value = isClass ? m_classOrder[place] : place;
            add(headingFor(field), {Entry::Value, field.name, field.values[value], value});
        }
    };
    const Fields& fields = *shown.fields;
    const bool hasObjects = shown.snapshot().objectCount() > 0;
    if (shown.snapshot().dataset->splits.size() > SplitBar::mostButtons)
        addValues(*fields.find(u"split"));
    addValues(*fields.find(u"tag"));
    if (const std::vector<qint64> counts = shown.facets.values[u"object_tag"_s];
        std::reduce(counts.begin(), counts.end()) > 0)
        addValues(*fields.find(u"object_tag"));
    if (shown.snapshot().predictions)
        addValues(*fields.find(u"match"));
    if (hasObjects)
        addValues(*fields.find(u"class"));
    for (const Field& field : fields.all()) {
        if (field.isAttribute && field.kind == Field::Choice)
            addValues(field);
    }
    for (const Field& field : fields.all()) {
        if (shown.facets.flags.contains(field.name))
            add(field.level == Field::Sample ? u"Attributes"_s : u"Object attributes"_s,
                {Entry::Flag, field.name, field.name});
    }
    return entries;
}

void FacetModel::follow()
{
    m_terms = query::Terms(m_browser.shown().filter.query);
    std::vector<Entry> entries = m_browser.isOpen() ? listEntries() : std::vector<Entry>();
    if (entries != m_entries) {
        beginResetModel();
        m_entries = std::move(entries);
        endResetModel();
    } else if (!entries.empty()) {
        emit dataChanged(index(0), index(rowCount() - 1));
    }
}

Truth FacetModel::stateOf(const Entry& entry) const
{
    if (entry.kind == Entry::Flag)
        return m_terms.flag(entry.field);
    if (m_terms.chosen(entry.field).contains(entry.text, Qt::CaseInsensitive))
        return Truth::Yes;
    return m_terms.excluded(entry.field).contains(entry.text, Qt::CaseInsensitive) ? Truth::No
                                                                                   : Truth::Unknown;
}

qint64 FacetModel::countOf(const Entry& entry) const
{
    const Facets& facets = m_browser.shown().facets;
    if (entry.kind == Entry::Flag)
        return stateOf(entry) == Truth::No ? facets.flags[entry.field].no : facets.flags[entry.field].yes;
    const auto counts = facets.values.find(entry.field);
    return counts != facets.values.end() && size_t(entry.value) < counts->size() ? (*counts)[entry.value] : 0;
}

void FacetModel::cycle(int row)
{
    const Entry entry = m_entries[row];
    if (entry.kind == Entry::Heading)
        return;
    const Truth state = stateOf(entry);
    const Truth next = state == Truth::Unknown                        ? Truth::Yes
                       : state == Truth::Yes && hasThreeStates(entry) ? Truth::No
                                                                      : Truth::Unknown;
    const auto updated = [&](QStringList values, bool holdsEntry) {
        values.removeIf(
            [&](const QString& value) { return value.compare(entry.text, Qt::CaseInsensitive) == 0; });
        return holdsEntry ? values << entry.text : values;
    };
    m_browser.editQuery([&](query::Terms& terms) {
        if (entry.kind == Entry::Flag)
            terms.setFlag(entry.field, next);
        else
            terms.choose(entry.field, updated(terms.chosen(entry.field), next == Truth::Yes))
                .exclude(entry.field, updated(terms.excluded(entry.field), next == Truth::No));
        // A second click may come before the worker has answered the first.
        m_terms = terms;
    });
    emit dataChanged(index(row), index(row));
}

QVariant FacetModel::data(const QModelIndex& index, int role) const
{
    const Entry& row = entry(index.row());
    if (role == Qt::DisplayRole)
        return row.text;
    if (role == Qt::AccessibleDescriptionRole && row.kind != Entry::Heading)
        return phrase("%1, %2", std::array{"ruled out", "either way", "wanted"}[size_t(stateOf(row))],
                      countOf(row));
    if (role == Qt::ToolTipRole && hasThreeStates(row))
        return u"Click for yes, again for no, and again for either"_s;
    return {};
}

Qt::ItemFlags FacetModel::flags(const QModelIndex& index) const
{
    return index.isValid() && entry(index.row()).kind != Entry::Heading ? Qt::ItemIsEnabled : Qt::NoItemFlags;
}

} // namespace proofsheet

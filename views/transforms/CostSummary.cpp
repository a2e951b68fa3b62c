#include "views/transforms/CostSummary.h"

#include "views/common/Widgets.h"

#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>

namespace proofsheet {
namespace {

constexpr std::array costColumns{LabelCost::Removed, LabelCost::Cut, LabelCost::Shrunk};

} // namespace

CostSummary::CostSummary(Session& session)
    : m_session(session), m_sentence(wrappingLabel()), m_table(new QTreeWidget)
{
    m_table->setAccessibleName(u"Cost to the labels"_s);
    m_table->setHeaderLabels({u"Class"_s, u"Gone"_s, u"Cut"_s, u"Tiny"_s});
    m_table->headerItem()->setToolTip(1, u"Nothing of the object is left"_s);
    m_table->headerItem()->setToolTip(2, u"Over half of the object is gone"_s);
    m_table->headerItem()->setToolTip(3, phrase("A side has shrunk below %1 px", LabelCost::tinySide));
    m_table->setRootIsDecorated(false);
    m_table->setSelectionBehavior(QAbstractItemView::SelectItems);
    m_table->setMinimumHeight(150);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setDefaultSectionSize(fontMetrics().horizontalAdvance(u"00.0%"_s) + 16);
    m_table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    setLayout(column({plainLabel(u"Cost to the labels"_s, TextRole::Heading), m_sentence, {m_table, 1}}));
    hide();

    connect(&session.previewer, &Previewer::costChanged, this, &CostSummary::refresh);
    for (const auto signal : {&QAbstractItemView::clicked, &QAbstractItemView::activated})
        connect(m_table, signal, this, &CostSummary::showObjects);
}

void CostSummary::refresh()
{
    const std::optional<LabelCost::Summary>& cost = m_session.previewer.cost();
    setVisible(cost.has_value());
    m_table->clear();
    if (!cost)
        return;
    const Dataset& dataset = m_session.browser.dataset();
    const auto harmed = [&](Row category) {
        return cost->byClass[category].total() - cost->byClass[category].counts[LabelCost::Kept];
    };
    const auto addRow = [this](const QString& name, const QString& term, const LabelCost::Tally& tally) {
        auto* item = new QTreeWidgetItem(m_table, {printable(name)});
        item->setData(0, Qt::UserRole, term);
        for (int column = 1; const LabelCost::Fate fate : costColumns) {
            item->setText(column, tally.counts[fate] > 0 ? percent(tally.share(fate)) : u"–"_s);
            item->setToolTip(column,
                             phrase("%1 of %2; click to see them", tally.counts[fate], tally.total()));
            item->setTextAlignment(column++, Qt::AlignRight | Qt::AlignVCenter);
        }
    };
    std::vector<Row> order = allRows(cost->byClass.size());
    std::erase_if(order, [&](Row category) { return harmed(category) == 0; });
    std::ranges::stable_sort(order, std::greater(), harmed);
    order.resize(std::min<size_t>(order.size(), 200));
    addRow(u"All"_s, {}, cost->all);
    for (const Row category : order) {
        const QString& name = dataset.categories[category].name;
        addRow(name, u"class = "_s + query::quoted(name), cost->byClass[category]);
    }
    m_sentence->setText(cost->sentence(dataset));
}

void CostSummary::showObjects(const QModelIndex& index)
{
    QStringList fates;
    for (int column = 1; const LabelCost::Fate fate : costColumns) {
        if (column++ == index.column() || index.column() == 0)
            fates.append(LabelCost::fateNames()[fate]);
    }
    if (const QString& query = m_session.browser.shown().filter.query; query != m_lastQuery)
        m_scope = query;
    m_lastQuery = query::Terms(m_scope)
                      .add(index.siblingAtColumn(0).data(Qt::UserRole).toString())
                      .choose(u"fate"_s, fates)
                      .text();
    m_session.browser.setQuery(m_lastQuery);
    emit objectsRequested();
}

} // namespace proofsheet

#include "views/findings/FindingsPanel.h"

#include "model/checks/PixelMeasures.h"
#include "model/files/Path.h"
#include "views/common/Widgets.h"
#include "views/findings/CheckSettingsDialog.h"
#include "views/overlay/Colours.h"

#include <QHeaderView>
#include <QListView>
#include <QMenu>
#include <QTreeWidget>

namespace proofsheet {

/// The worst cases of one check.
class FindingListModel final : public QAbstractListModel {
public:
    /// Rows wrap, so each has to be measured; the grid shows them all.
    static constexpr size_t mostCases = 200;

    using QAbstractListModel::QAbstractListModel;

    void show(Findings::GroupPtr group, const Snapshot& snapshot)
    {
        if (group == m_group)
            return;
        beginResetModel();
        m_group = std::move(group);
        m_snapshot = snapshot;
        endResetModel();
    }

    const Finding& findingAt(const QModelIndex& index) const { return m_group->findings[index.row()]; }
    int rowCount(const QModelIndex& parent) const override
    {
        return m_group && !parent.isValid() ? int(std::min(m_group->findings.size(), mostCases)) : 0;
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
            return {};
        const Finding& finding = findingAt(index);
        if (role == Qt::ToolTipRole)
            return plainToolTip(fileOf(finding, m_snapshot));
        const QString place = path::fileName(placeOf(finding, m_snapshot)).toString();
        const QString shortPlace = place.size() > 30 ? place.left(14) + u'…' + place.right(14) : place;
        return finding.check.starts_with("class-")
                   ? printable(finding.message)
                   : printable(shortPlace + u": "_s + finding.message.left(300));
    }

private:
    Findings::GroupPtr m_group;
    Snapshot m_snapshot;
};

FindingsPanel::FindingsPanel(Session& session)
    : m_session(session),
      m_summary(wrappingLabel()),
      m_run(textButton({})),
      m_kinds(new QTreeWidget),
      m_consequence(wrappingLabel({}, TextRole::Quiet)),
      m_cases(new QListView),
      m_caseModel(new FindingListModel(this))
{
    QToolButton* settings = iconButton("sliders", u"Thresholds and muted checks"_s);
    m_kinds->setAccessibleName(u"Kinds of finding"_s);
    m_kinds->setProperty("role", u"panel"_s);
    m_kinds->setColumnCount(2);
    m_kinds->setHeaderHidden(true);
    m_kinds->setRootIsDecorated(false);
    m_kinds->setContextMenuPolicy(Qt::CustomContextMenu);
    m_kinds->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    m_kinds->header()->setStretchLastSection(false);
    m_kinds->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_kinds->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    m_consequence->setContentsMargins(10, 6, 10, 2);
    m_cases->setAccessibleName(u"Cases"_s);
    m_cases->setProperty("role", u"panel"_s);
    m_cases->setModel(m_caseModel);
    m_cases->setWordWrap(true);
    m_cases->setLayoutMode(QListView::Batched);
    m_cases->setBatchSize(30);
    m_cases->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_cases->setResizeMode(QListView::Adjust);
    setLayout(column({column({m_summary, row({m_run, nullptr, settings})}, {10, 10, 6, 4}),
                      m_kinds,
                      m_consequence,
                      {m_cases, 1}},
                     {}, 2));

    setFocusProxy(m_kinds);

    connect(&session.browser, &Browser::datasetChanged, this, &FindingsPanel::refresh);
    connect(&session.browser, &Browser::snapshotChanged, this, &FindingsPanel::refresh);
    connect(&session.checker, &Checker::stateChanged, this, &FindingsPanel::showState);
    connect(m_run, &QToolButton::clicked, this,
            [this] { m_findings ? m_session.checker.scanPixels() : m_session.checker.checkAnnotations(); });
    connect(settings, &QToolButton::clicked, this,
            [this] { (new CheckSettingsDialog(m_session.checker, this))->open(); });
    connect(m_kinds, &QTreeWidget::currentItemChanged, this, &FindingsPanel::showCases);
    connect(m_kinds, &QTreeWidget::customContextMenuRequested, this, &FindingsPanel::showMenu);
    for (const auto signal : {&QAbstractItemView::clicked, &QAbstractItemView::activated}) {
        connect(m_kinds, signal, this, &FindingsPanel::filterToKind);
        connect(m_cases, signal, this, &FindingsPanel::goToCase);
    }
}

Findings::GroupPtr FindingsPanel::chosenGroup() const
{
    return m_kinds->currentItem() ? m_findings->groups()[m_kinds->currentIndex().row()] : nullptr;
}

void FindingsPanel::refresh()
{
    if (m_findings != m_session.browser.snapshot().findings) {
        const Findings::GroupPtr chosen = chosenGroup();
        const QSignalBlocker blocker(m_kinds);
        m_kinds->clear();
        m_findings = m_session.browser.snapshot().findings;
        for (const Findings::GroupPtr& group :
             m_findings ? m_findings->groups() : std::vector<Findings::GroupPtr>()) {
            const Check& check = *group->check;
            auto* item = new QTreeWidgetItem(m_kinds, {toText(check.title), toText(group->findings.size())});
            item->setIcon(0, swatch(severityColour(check.severity)));
            item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
            item->setToolTip(
                0, phrase("%1 (%2)\n%3", check.id, severityName(check.severity), check.consequence));
            item->setData(0, Qt::AccessibleDescriptionRole, item->toolTip(0));
            if (chosen && chosen->check == &check)
                m_kinds->setCurrentItem(item);
        }
    }
    showCases();
    showState();
}

void FindingsPanel::showState()
{
    const Checker& checker = m_session.checker;
    const bool isScanned = m_session.browser.snapshot().measures != nullptr;
    QString summary =
        checker.isChecking() ? u"Checking the annotations…"_s : u"The annotations have not been checked."_s;
    if (m_findings && m_findings->groups().empty()) {
        summary = isScanned ? u"Nothing is wrong with the annotations or the images."_s
                            : u"Nothing is wrong with the annotations."_s;
    } else if (m_findings) {
        summary = m_findings->summary() + u'.';
    }
    m_summary->setText(summary);
    m_run->setText(!m_findings && !checker.isChecking() ? u"Check Annotations"_s
                   : checker.isScanning()               ? u"Scanning…"_s
                   : isScanned                          ? u"Scan Images Again"_s
                                                        : u"Scan Images"_s);
    m_run->setToolTip(u"Decodes every image to find damaged, dark, blurry and duplicate ones"_s);
    m_run->setEnabled(m_session.browser.isOpen() && !checker.isScanning()
                      && (m_findings ? m_session.browser.dataset().expectsImages : !checker.isChecking()));
}

void FindingsPanel::showCases()
{
    const Findings::GroupPtr group = chosenGroup();
    m_caseModel->show(group, m_session.browser.snapshot());
    if (group)
        m_consequence->setText(phrase("%1 (%2). %3", group->check->id, severityName(group->check->severity),
                                      group->check->consequence));
    else
        m_consequence->setText(m_kinds->topLevelItemCount() > 0 ? u"Choose a line to see its images."_s
                                                                : QString());
}

void FindingsPanel::filterToKind()
{
    const Findings::GroupPtr group = chosenGroup();
    if (!group || group->rows.samples.empty())
        return;
    const Check& check = *group->check;
    const bool namesObjects = std::ranges::all_of(group->findings, [](const Finding& finding) {
        return finding.object != noRow || !finding.moreObjects.empty();
    });
    Filter filter{phrase("%1 = %2", namesObjects ? "object_finding" : "finding", check.id)};
    if (check.stage == Check::Predictions)
        filter = {filter.query + " and score > 0"_L1, u"score"_s, true};
    else if (check.stage == Check::Pixels && !group->findings.front().moreSamples.empty())
        filter.sortField = u"duplicate_group"_s;
    else if (check.id == "identity-leak")
        filter.sortField = u"identity"_s;
    m_session.browser.setFilter(filter);
    emit picturesRequested();
}

void FindingsPanel::goToCase(const QModelIndex& index)
{
    const Finding& finding = m_caseModel->findingAt(index);
    const Snapshot& snapshot = m_session.browser.snapshot();
    if (findCheck(finding.check)->stage == Check::Pixels && !finding.moreSamples.empty()) {
        m_session.browser.setFilter(
            {phrase("duplicate_group = %1", snapshot.measures->duplicateGroup(finding.sample))});
        return emit picturesRequested();
    }
    const Row sample =
        finding.sample != noRow || finding.moreSamples.empty() ? finding.sample : finding.moreSamples.front();
    const Row object =
        finding.object != noRow || finding.moreObjects.empty() ? finding.object : finding.moreObjects.front();
    if (sample == noRow)
        return;
    filterToKind();
    emit placeRequested(sample, object);
}

void FindingsPanel::showMenu(QPoint position)
{
    const Findings::GroupPtr group = chosenGroup();
    if (!group)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(u"Mute This Check"_s, this, [this, id = toText(group->check->id)] {
        CheckSettings settings = m_session.checker.settings();
        settings.muted.append(id);
        m_session.checker.setSettings(settings);
    });
    menu->popup(m_kinds->viewport()->mapToGlobal(position));
}

} // namespace proofsheet

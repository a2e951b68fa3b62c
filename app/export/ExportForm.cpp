#include "app/export/ExportForm.h"

#include "app/window/Prompts.h"
#include "loaders/Format.h"
#include "loaders/export/Export.h"
#include "model/checks/Findings.h"
#include "model/files/Path.h"
#include "model/query/Terms.h"
#include "model/review/Tags.h"
#include "views/common/Widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

namespace proofsheet {
namespace {

QString freeTargetIn(const QString& folder, const Dataset& dataset)
{
    const QString base = path::join(folder, path::stem(dataset.root).toString() + u"-export"_s);
    QString target = base;
    for (int number = 2; QFileInfo::exists(target); ++number)
        target = phrase("%1-%2", base, number);
    return target;
}

} // namespace

ExportForm::ExportForm(const ExportScope& scope, QWidget* parent)
    : QTabWidget(parent), m_scope(scope), m_formats(exportFormats(*scope.shown.snapshot().dataset))
{
    // From the outside in, since each move to a new parent styles all that is inside again.
    for (const QString& title : {u"What and Where"_s, u"Classes"_s, u"Repairs"_s})
        addTab(new QWidget, title);
    fillBasics(widget(0));
    fillClasses(widget(1));
    fillRepairs(widget(2));
    setTabVisible(1, m_classes->topLevelItemCount() > 0);
    connect(this, &ExportForm::changed, this, &ExportForm::showFormatOptions);
    showFormatOptions();
}

QComboBox* ExportForm::addChoice(const QString& label, const QStringList& choices)
{
    auto* box = new QComboBox(m_form->parentWidget());
    box->setAccessibleName(QString(label).remove(u'&'));
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->addItems(choices);
    m_form->addRow(label, box);
    connect(box, &QComboBox::currentIndexChanged, this, &ExportForm::changed);
    return box;
}

QCheckBox* ExportForm::addSwitch(const QString& text)
{
    auto* box = new QCheckBox(text);
    m_form->addRow(QString(), box);
    connect(box, &QCheckBox::toggled, this, &ExportForm::changed);
    return box;
}

void ExportForm::fillBasics(QWidget* page)
{
    const Snapshot& snapshot = m_scope.shown.snapshot();
    const Dataset& dataset = *snapshot.dataset;
    const Selection& selection = *m_scope.shown.selection;
    const MarkedRows& chosen = m_scope.chosen;
    m_form = new QFormLayout(page);
    m_form->setContentsMargins(0, 12, 0, 0);

    const char* noun = dataset.expectsImages ? "image" : "row";
    QStringList scopes{phrase(m_scope.shown.filter.query.isEmpty() ? "All %1" : "The filter: %1",
                              counted(std::ssize(selection.samples), noun))};
    if (!chosen.empty())
        scopes.append(phrase("The selected: %1", chosen.objects.empty()
                                                     ? counted(std::ssize(chosen.samples), noun)
                                                     : counted(std::ssize(chosen.objects), "object")));
    m_samples = addChoice(u"&Samples"_s, scopes);
    m_objects = addChoice(u"&Objects"_s, {phrase("All in those images: %1", selection.objectsInSamples),
                                          phrase("Only the matching: %1", selection.objects.size())});
    const MarkedRows rejected = snapshot.tags ? snapshot.tags->rowsOf(rejectTag()) : MarkedRows();
    m_dropsRejected = addSwitch(u"Leave out what is &rejected"_s);
    m_dropsRejected->setToolTip(phrase("The dataset has %1 and %2 with that tag",
                                       counted(std::ssize(rejected.samples), noun),
                                       counted(std::ssize(rejected.objects), "object")));
    // Whoever asks for the rejected wants to see them in the export.
    const query::Terms terms(m_scope.shown.filter.query);
    const QStringList wantedTags = terms.chosen(u"tag"_s) + terms.chosen(u"object_tag"_s);
    m_dropsRejected->setChecked(!rejected.empty() && !wantedTags.contains(rejectTag(), Qt::CaseInsensitive));
    QCheckBox* dropsMissing =
        addSwitch(QString(missingImageRepair().action).replace(u"missing"_s, u"&missing"_s));
    m_repairs.insert(missingImageRepair().check, dropsMissing);
    m_form->setRowVisible(dropsMissing,
                          dataset.expectsImages && std::ranges::any_of(selection.samples, [&](Row sample) {
                              return !snapshot.presence || (*snapshot.presence)[sample] == Truth::No;
                          }));
    m_form->setRowVisible(m_dropsRejected, !rejected.empty());

    QStringList titles;
    for (const QString& name : std::as_const(m_formats))
        titles.append(phrase(name == dataset.format ? "%1, like the source" : "%1", findFormat(name)->title));
    m_format = addChoice(u"&Format"_s, titles);
    m_yoloTask =
        addChoice(u"Ro&ws hold"_s, {dataset.format == "yolo"_L1 ? u"What they hold now"_s : u"Boxes"_s,
                                    u"Boxes only"_s, u"Polygons"_s, u"Pose"_s});
    QStringList labels{dataset.labels() ? u"The dataset's labels"_s : u"The objects' classes"_s};
    std::ranges::transform(dataset.samples.attributes, std::back_inserter(labels), &Attribute::name);
    m_labelField = addChoice(u"&Label"_s, labels);
    m_labelColumns = addChoice(u"Labels &as"_s, {u"Names"_s, u"Indexes"_s, u"One-hot columns"_s});
    m_crops = addSwitch(u"A crop of each object"_s);
    m_images = addChoice(u"&Images"_s, {u"Copy"_s, u"Link"_s, u"Leave out"_s});
    m_transforms = addSwitch(u"Apply the &transforms"_s);
    m_transforms->setToolTip(m_scope.transform.pipeline.text());
    m_transforms->setChecked(m_scope.transform.isActive());
    m_form->setRowVisible(m_transforms, m_scope.transform.isActive());

    m_newSplit = new QLineEdit;
    m_newSplit->setAccessibleName(u"New split"_s);
    m_newSplit->setPlaceholderText(u"Keep the splits, or train=0.8,val=0.2"_s);
    m_form->addRow(u"&New split"_s, m_newSplit);
    m_target = new QLineEdit(freeTargetIn(QDir::homePath(), dataset));
    m_target->setAccessibleName(u"Folder"_s);
    QToolButton* browse = textButton(u"Browse…"_s);
    QLabel* label = plainLabel(u"Fol&der"_s);
    label->setBuddy(m_target);
    m_form->addRow(label, row({{m_target, 1}, browse}));
    connect(browse, &QToolButton::clicked, this, [this, &dataset] {
        askForFolder(this, u"Export Into"_s, [this, &dataset](const QString& folder) {
            m_target->setText(QDir(folder).isEmpty() ? folder : freeTargetIn(folder, dataset));
        });
    });
    for (const QLineEdit* edit : {m_newSplit, m_target})
        connect(edit, &QLineEdit::textChanged, this, &ExportForm::changed);
}

void ExportForm::fillClasses(QWidget* page)
{
    m_classes = new QTreeWidget(page);
    m_classes->setAccessibleName(u"Classes"_s);
    m_classes->setHeaderLabels({u"Class"_s, u"Written as"_s});
    m_classes->setRootIsDecorated(false);
    m_classes->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_classes->header()->setSectionResizeMode(QHeaderView::Stretch);
    for (const QString& name : m_scope.shown.snapshot().dataset->categoryNames()) {
        auto* item = new QTreeWidgetItem(m_classes, {name, name});
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setCheckState(0, Qt::Checked);
    }
    connect(m_classes, &QTreeWidget::itemActivated, this,
            [this](QTreeWidgetItem* item) { m_classes->editItem(item, 1); });
    connect(m_classes, &QTreeWidget::itemChanged, this, &ExportForm::changed);
    page->setLayout(
        column({m_classes,
                wrappingLabel(
                    u"Double-click to rename. Classes with one name are merged; unticked ones are dropped."_s,
                    TextRole::Quiet)},
               {0, 12, 0, 0}));
}

void ExportForm::fillRepairs(QWidget* page)
{
    const std::shared_ptr<const Findings>& findings = m_scope.shown.snapshot().findings;
    QBoxLayout* list =
        column({wrappingLabel(u"Only the export is repaired, never the dataset."_s, TextRole::Quiet)},
               {0, 12, 0, 0}, 8);
    for (const auto& [id, action] : knownRepairs()) {
        // The first page offers this one.
        if (id == missingImageRepair().check)
            continue;
        const size_t affected = findings ? findings->rowsOf(id).samples.size() : 0;
        auto* box = new QCheckBox(
            action + (affected > 0 ? phrase(" (%1)", counted(qint64(affected), "image")) : QString()));
        box->setToolTip(id);
        connect(box, &QCheckBox::toggled, this, &ExportForm::changed);
        list->addWidget(box);
        m_repairs.insert(id, box);
    }
    list->addStretch();
    page->setLayout(list);
}

void ExportForm::showFormatOptions()
{
    const Dataset& dataset = *m_scope.shown.snapshot().dataset;
    const QString format = m_formats[m_format->currentIndex()];
    const bool takesLabels = format == "csv"_L1 || format == "imagefolder"_L1;
    m_form->setRowVisible(m_objects, m_scope.shown.selection->matching.isAboutObjects
                                         && (!takesOnlyChosen() || m_scope.chosen.objects.empty()));
    m_form->setRowVisible(m_yoloTask, format == "yolo"_L1);
    m_form->setRowVisible(m_labelField, takesLabels && m_labelField->count() > 1);
    m_form->setRowVisible(m_labelColumns, format == "csv"_L1);
    m_form->setRowVisible(m_crops,
                          format == "imagefolder"_L1 && dataset.labels() && dataset.objects.size() > 0);
    m_form->setRowVisible(m_images, dataset.expectsImages);
    m_images->setItemText(0, m_transforms->isChecked() ? u"Write transformed"_s : u"Copy"_s);
}

bool ExportForm::takesOnlyChosen() const
{
    return m_samples->currentIndex() == 1;
}

Result<ExportOptions> ExportForm::options() const
{
    const auto chosenIn = [this](const QComboBox* box) {
        return m_form->isRowVisible(const_cast<QComboBox*>(box)) ? box->currentIndex() : 0;
    };
    const QString target = m_target->text().trimmed();
    ExportOptions options{.target = target.startsWith("~/"_L1) ? QDir::homePath() + target.mid(1) : target,
                          .format = m_formats[m_format->currentIndex()],
                          .images = ExportOptions::Images(chosenIn(m_images)),
                          .onlyMatchingObjects = chosenIn(m_objects) == 1
                                                 || (takesOnlyChosen() && !m_scope.chosen.objects.empty()),
                          .dropsRejected = m_dropsRejected->isChecked(),
                          .transform = m_transforms->isChecked() ? m_scope.transform
                                                                 : Transform{{}, m_scope.transform.seed},
                          .yoloTask = ExportOptions::YoloTask(chosenIn(m_yoloTask)),
                          .labelColumns = ExportOptions::LabelColumns(chosenIn(m_labelColumns)),
                          .crops = m_crops->isChecked() && m_form->isRowVisible(m_crops),
                          .labelField = chosenIn(m_labelField) > 0 ? m_labelField->currentText() : QString()};
    std::ranges::copy_if(repairableChecks(), std::back_inserter(options.repairs),
                         [this](const QString& id) { return m_repairs[id]->isChecked(); });
    for (int place = 0; place < m_classes->topLevelItemCount(); ++place) {
        const QTreeWidgetItem& item = *m_classes->topLevelItem(place);
        if (item.checkState(0) == Qt::Unchecked)
            options.droppedClasses.append(item.text(0));
        else if (item.text(1) != item.text(0) && !item.text(1).isEmpty())
            options.renamedClasses[item.text(0)] = item.text(1);
    }
    return options.setNewSplit(m_newSplit->text()).map([&] { return options; });
}

} // namespace proofsheet

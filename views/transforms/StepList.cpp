#include "views/transforms/StepList.h"

#include "views/common/Widgets.h"
#include "views/transforms/StepEditor.h"

#include <QCheckBox>
#include <QListWidget>

namespace proofsheet {

StepList::StepList(Previewer& previewer)
    : m_previewer(previewer),
      m_list(new QListWidget),
      m_stops(new QCheckBox(u"Stop at this step"_s)),
      m_editor(new StepEditor)
{
    m_list->setAccessibleName(u"Steps"_s);
    m_list->setDragDropMode(QAbstractItemView::InternalMove);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_stops->setToolTip(u"Show the picture as it is after the chosen step"_s);
    QToolButton* up = iconButton("up", u"Move the step up"_s);
    QToolButton* down = iconButton("down", u"Move the step down"_s);
    QToolButton* remove = iconButton("close", u"Remove the step"_s);
    setLayout(column({m_list, row({m_stops, nullptr, up, down, remove}, {}, 0), m_editor}, {}, 4));
    hide();

    connect(&previewer, &Previewer::changed, this, &StepList::follow);
    connect(m_list, &QListWidget::currentRowChanged, this, &StepList::showCurrent);
    connect(m_stops, &QCheckBox::toggled, this, &StepList::showCurrent);
    connect(m_list, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        const int step = m_list->row(item);
        edit(step,
             [&](std::vector<Step>& steps) { steps[step].isEnabled = item->checkState() == Qt::Checked; });
    });
    connect(m_list->model(), &QAbstractItemModel::rowsMoved, this,
            [this](const QModelIndex&, int from, int, const QModelIndex&, int before) {
                moveStep(from, before > from ? before - 1 : before);
            });
    connect(up, &QToolButton::clicked, this,
            [this] { moveStep(m_list->currentRow(), m_list->currentRow() - 1); });
    connect(down, &QToolButton::clicked, this,
            [this] { moveStep(m_list->currentRow(), m_list->currentRow() + 1); });
    connect(remove, &QToolButton::clicked, this, [this] {
        const int step = m_list->currentRow();
        edit(step, [step](std::vector<Step>& steps) { steps.erase(steps.begin() + step); });
    });
    connect(m_editor, &StepEditor::edited, this, [this](const Step& step) {
        edit(m_list->currentRow(), [&](std::vector<Step>& steps) { steps[m_list->currentRow()] = step; });
    });
}

void StepList::add(const StepType& type)
{
    const Pipeline& pipeline = m_previewer.transform().pipeline;
    if (pipeline.steps.size() == Pipeline::mostSteps)
        return;
    const Step step =
        Pipeline::parse(phrase("%1(%2)", type.name, type.example), Pipeline::Unchecked)->steps.front();
    const size_t place =
        type.input == StepType::TensorOnly ? pipeline.steps.size() : pipeline.imageSteps().steps.size();
    const bool lacksTensor = type.input == StepType::TensorOnly && pipeline.imageSteps() == pipeline;
    edit(int(place + lacksTensor), [&](std::vector<Step>& steps) {
        steps.insert(steps.begin() + qsizetype(place), step);
        if (lacksTensor)
            steps.insert(steps.begin() + qsizetype(place), Pipeline::parse(u"to_tensor"_s)->steps.front());
    });
}

void StepList::edit(int current, const std::function<void(std::vector<Step>&)>& change)
{
    Pipeline pipeline = m_previewer.transform().pipeline;
    if (current < 0)
        return;
    change(pipeline.steps);
    m_previewer.setPipeline(pipeline);
    m_list->setCurrentRow(std::min(current, m_list->count() - 1));
}

void StepList::moveStep(int from, int to)
{
    edit(to < m_list->count() && from >= 0 ? to : -1, [=](std::vector<Step>& steps) {
        const Step step = steps[from];
        steps.erase(steps.begin() + from);
        steps.insert(steps.begin() + to, step);
    });
}

void StepList::follow()
{
    const std::vector<Step>& steps = m_previewer.transform().pipeline.steps;
    const int count = int(steps.size());
    {
        const QSignalBlocker blocker(m_list);
        while (m_list->count() > count)
            delete m_list->takeItem(count);
        for (int place = 0; place < count; ++place) {
            QListWidgetItem* item =
                place < m_list->count() ? m_list->item(place) : new QListWidgetItem(m_list);
            item->setText(Pipeline::text(steps[place]));
            item->setToolTip(toText(steps[place].type->help));
            item->setCheckState(steps[place].isEnabled ? Qt::Checked : Qt::Unchecked);
        }
        if (m_list->currentRow() < 0)
            m_list->setCurrentRow(0);
    }
    m_list->setFixedHeight(std::clamp(count, 1, 8) * std::max(m_list->sizeHintForRow(0), 1)
                           + 2 * m_list->frameWidth());
    setVisible(count > 0);
    showCurrent();
}

void StepList::showCurrent()
{
    const std::vector<Step>& steps = m_previewer.transform().pipeline.steps;
    const auto current = size_t(m_list->currentRow());
    m_editor->setStep(current < steps.size() ? steps[current] : Step());
    m_previewer.setStepLimit(m_stops->isChecked() && current < steps.size() ? current + 1
                                                                            : Pipeline::mostSteps);
}

} // namespace proofsheet

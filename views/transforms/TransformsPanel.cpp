#include "views/transforms/TransformsPanel.h"

#include "views/common/Widgets.h"
#include "views/transforms/CostSummary.h"
#include "views/transforms/PipelineText.h"
#include "views/transforms/StepList.h"

#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QMenu>
#include <QSpinBox>

namespace proofsheet {
namespace {

QMenu* attachMenu(QToolButton* button)
{
    auto* menu = new QMenu(button);
    menu->setToolTipsVisible(true);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return menu;
}

} // namespace

TransformsPanel::TransformsPanel(Session& session)
    : m_previewer(session.previewer),
      m_isOn(new QCheckBox(u"Preview"_s)),
      m_text(new PipelineText(session.previewer)),
      m_problem(wrappingLabel({}, TextRole::Error)),
      m_steps(new StepList(session.previewer)),
      m_seedRow(new QWidget),
      m_seed(new QSpinBox),
      m_moments(wrappingLabel({}, TextRole::Quiet))
{
    auto* cost = new CostSummary(session);
    QToolButton* roll = iconButton("dice", u"Roll again (R)"_s);
    QToolButton* measure = textButton(u"Measure Mean and Std"_s);
    measure->setToolTip(u"Over the selected images, after the steps before normalize"_s);
    m_seed->setAccessibleName(u"Seed"_s);
    m_seed->setRange(0, std::numeric_limits<int>::max());
    m_seed->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_seedRow->setLayout(row({plainLabel(u"Seed"_s), m_seed, roll, nullptr}));
    m_moments->hide();

    auto* content = new QWidget;
    content->setLayout(column({makeMenuRow(),
                               m_text,
                               m_problem,
                               m_steps,
                               m_seedRow,
                               row({measure, nullptr}),
                               m_moments,
                               {cost, 100},
                               nullptr},
                              panelMargins, 8));
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusProxy(m_text);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    connect(m_isOn, &QCheckBox::clicked, &m_previewer, &Previewer::setEnabled);
    connect(m_seed, &QSpinBox::valueChanged, &m_previewer, &Previewer::setSeed);
    connect(roll, &QToolButton::clicked, &m_previewer, &Previewer::rollAgain);
    connect(measure, &QToolButton::clicked, &m_previewer, &Previewer::measureChannels);
    connect(&m_previewer, &Previewer::changed, this, &TransformsPanel::refresh);
    connect(&m_previewer, &Previewer::channelsMeasured, this, &TransformsPanel::showMoments);
    connect(&session.browser, &Browser::datasetChanged, m_moments, &QWidget::hide);
    connect(m_text, &PipelineText::problemChanged, this, &TransformsPanel::refresh);
    connect(cost, &CostSummary::objectsRequested, this, &TransformsPanel::objectsRequested);
    refresh();
}

QLayout* TransformsPanel::makeMenuRow()
{
    QToolButton* presets = textButton(u"Presets"_s);
    QMenu* menu = attachMenu(presets);
    for (const Pipeline::Preset& preset : Pipeline::presets())
        menu->addAction(toText(preset.name), this,
                        [this, &preset] {
                            m_previewer.setPipeline(Pipeline::parse(toText(preset.text)).value());
                            m_previewer.setEnabled(true);
                        })
            ->setToolTip(toText(preset.text));

    QToolButton* add = textButton(u"Add Step"_s);
    menu = attachMenu(add);
    for (const StepType& type : stepTypes())
        menu->addAction(toText(type.name), this, [this, &type] { m_steps->add(type); })
            ->setToolTip(toText(type.help));

    QToolButton* more = iconButton("more", u"Copy, save or load the pipeline"_s);
    m_more = attachMenu(more);
    m_more->addAction(u"Copy as torchvision"_s, this, [this] {
        QGuiApplication::clipboard()->setText(m_previewer.transform().pipeline.torchvisionCode());
    });
    m_more->addAction(u"Remove All Steps"_s, this, [this] { m_previewer.setPipeline({}); });
    return row({presets, add, nullptr, m_isOn, more});
}

void TransformsPanel::refresh()
{
    const Transform& transform = m_previewer.transform();
    const std::optional<Pipeline::Problem> problem = transform.pipeline.problem();
    showText(m_problem, !m_text->problem().isEmpty() ? m_text->problem()
                        : problem ? phrase("Step %1: %2", problem->step + 1, problem->message)
                                  : transform.pipeline.warnings().join(u'\n'));
    m_isOn->setChecked(m_previewer.isEnabled());
    m_seedRow->setVisible(!problem && transform.pipeline.isRandom());
    const QSignalBlocker blocker(m_seed);
    m_seed->setValue(int(transform.seed));
}

void TransformsPanel::showMoments(const ChannelMoments& moments)
{
    showText(m_moments, phrase("%1:\n%2", moments.scope(), moments.normalizeStep()));
}

} // namespace proofsheet

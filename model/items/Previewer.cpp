#include "model/items/Previewer.h"

namespace proofsheet {

Previewer::Previewer(Browser& browser, JobBoard& board) : m_browser(browser), m_measureJob(&board)
{
    m_rest.setSingleShot(true);
    m_rest.setInterval(150);
    connect(&m_rest, &QTimer::timeout, this, &Previewer::updateCost);
    connect(&browser, &Browser::shownChanged, this, &Previewer::updateCost);
    connect(&browser, &Browser::datasetChanged, this, [this] {
        m_costJob.cancel();
        m_measureJob.cancel();
        m_costInputs = {};
        m_cost.reset();
        emit costChanged();
    });
}

Transform Previewer::preview() const
{
    Transform shown{m_transform.pipeline.firstSteps(m_isEnabled ? m_stepLimit : 0), m_transform.seed};
    return shown.isActive() && !shown.pipeline.problem() ? shown : Transform();
}

void Previewer::setPipeline(const Pipeline& pipeline)
{
    if (std::exchange(m_transform.pipeline, pipeline) != pipeline)
        noteChange();
}

void Previewer::setSeed(quint64 seed)
{
    if (std::exchange(m_transform.seed, seed) != seed)
        noteChange();
}

void Previewer::setStepLimit(size_t steps)
{
    if (std::exchange(m_stepLimit, steps) != steps)
        emit changed();
}

void Previewer::setEnabled(bool enabled)
{
    if (std::exchange(m_isEnabled, enabled) != enabled)
        emit changed();
}

void Previewer::noteChange()
{
    m_rest.start();
    emit changed();
}

void Previewer::updateCost()
{
    if (!m_browser.isOpen())
        return;
    const Snapshot& snapshot = m_browser.snapshot();
    const bool applies =
        m_transform.isActive() && !m_transform.pipeline.problem() && snapshot.truthCount() > 0;
    // While the user looks at what the pipeline removes, the figures should stay those of the whole.
    const bool keepsScope =
        m_browser.shown().needs.testFlag(Need::LabelCost) && get<SelectionPtr>(m_costInputs);
    const std::tuple inputs(applies ? m_transform : Transform(), snapshot.dataset,
                            keepsScope ? get<SelectionPtr>(m_costInputs) : m_browser.shown().selection);
    if (inputs == m_costInputs)
        return;
    const bool isCurrent = get<Transform>(inputs) == get<Transform>(m_costInputs)
                           && snapshot.dataset == get<DatasetPtr>(m_costInputs) && !m_costJob.isBusy();
    m_costInputs = inputs;
    using Outcome = std::pair<std::shared_ptr<const LabelCost>, std::optional<LabelCost::Summary>>;
    m_costJob.start(
        [inputs, applies, known = isCurrent ? snapshot.labelCost : nullptr](Progress& progress) {
            const auto& [transform, dataset, selection] = inputs;
            const auto cost =
                known || !applies
                    ? known
                    : LabelCost::of(*dataset, transform, progress).map(shared<LabelCost>).value_or(nullptr);
            return cost ? Outcome(cost, cost->summarise(*dataset, selection->objects)) : Outcome();
        },
        [this](Outcome outcome) {
            m_cost = std::move(outcome.second);
            m_browser.update([&](Snapshot& current) { current.labelCost = outcome.first; });
            emit costChanged();
        });
}

void Previewer::measureChannels()
{
    if (!m_browser.isOpen())
        return;
    m_measureJob.start(
        [dataset = m_browser.snapshot().dataset, selection = m_browser.shown().selection,
         transform = m_transform](Progress& progress) {
            return proofsheet::measureChannels(*dataset, selection->samples, transform, progress);
        },
        [this](const Result<ChannelMoments>& moments) {
            moments ? emit channelsMeasured(*moments) : emit failed(moments.error());
        });
}

} // namespace proofsheet

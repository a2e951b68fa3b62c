#include "app/window/StatusBar.h"

#include "views/common/JobIndicator.h"
#include "views/common/Widgets.h"
#include "views/overlay/Appearance.h"
#include "views/pages/Pages.h"

#include <QLabel>
#include <QSlider>
#include <QTimer>

namespace proofsheet {

namespace {

/// One key tags an image or an object, depending on the view, so this says which it was.
QLabel* lastTagLabel(Reviewer& reviewer)
{
    QLabel* label = plainLabel();
    auto* expiry = new QTimer(label);
    expiry->setSingleShot(true);
    QObject::connect(expiry, &QTimer::timeout, label, &QLabel::clear);
    QObject::connect(&reviewer, &Reviewer::tagged, label, [label, expiry](const QString& description) {
        label->setText(phrase("%1. Ctrl+Z undoes it.", description));
        expiry->start(5000);
    });
    return label;
}

} // namespace

StatusBar::StatusBar(Session& session, Appearance& appearance, Pages& pages)
    : m_session(session), m_pages(pages), m_counts(plainLabel({}, TextRole::Quiet))
{
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(u"Cell size"_s);
    slider->setToolTip(u"Cell size (Ctrl+wheel)"_s);
    slider->setRange(Appearance::smallestCell, Appearance::largestCell);
    slider->setSingleStep(16);
    slider->setValue(appearance.values().cellSize);
    slider->setFixedWidth(110);
    m_cellSize = slider;
    m_counts->setAccessibleName(u"Counts"_s);
    m_counts->setContentsMargins(8, 2, 0, 2);
    setSizeGripEnabled(false);
    setContentsMargins(0, 0, 10, 0);
    addWidget(m_counts, 1);
    addPermanentWidget(lastTagLabel(session.reviewer));
    addPermanentWidget(new JobIndicator(session.jobs));
    addPermanentWidget(slider);

    connect(slider, &QSlider::valueChanged, this, [&appearance](int size) {
        appearance.edit([size](Appearance::Values& values) { values.cellSize = size; });
    });
    connect(&appearance, &Appearance::changed, slider,
            [slider, &appearance] { slider->setValue(appearance.values().cellSize); });
    connect(&session.browser, &Browser::datasetChanged, this, &StatusBar::refresh);
    connect(&session.browser, &Browser::shownChanged, this, &StatusBar::refresh);
    connect(&session.previewer, &Previewer::changed, this, &StatusBar::refresh);
    connect(&pages, &Pages::chosenRowsChanged, this, &StatusBar::refresh);
    refresh();
}

void StatusBar::refresh()
{
    const Browser::Shown& shown = m_session.browser.shown();
    m_cellSize->setVisible(shown.fields && m_pages.view() < Pages::Table && !m_pages.isViewing());
    if (!shown.fields)
        return m_counts->clear();
    const Dataset& dataset = m_session.browser.dataset();
    const Selection& selection = *shown.selection;
    const QString all = counted(dataset.samples.size(), dataset.expectsImages ? "image" : "row");
    QStringList parts{selection.samples.size() == dataset.samples.size()
                          ? all
                          : phrase("%1 of %2", selection.samples.size(), all)};
    if (shown.snapshot().objectCount() > 0)
        parts.append(counted(std::ssize(selection.objects),
                             selection.matching.isAboutObjects ? "matching object" : "object"));
    if (const qint64 selected = m_pages.selectedCount(); selected > 1)
        parts.append(phrase("%1 selected", selected));
    if (m_session.previewer.preview().isActive())
        parts.append(u"shown as transformed"_s);
    m_counts->setText(parts.join(u" · "));
}

} // namespace proofsheet

#include "app/window/Notices.h"

#include "model/query/Supplier.h"

#include <QComboBox>

namespace proofsheet {

Notices::Notices(Session& session, Opener& opener) : m_session(session), m_opener(opener)
{
    connect(&session.browser, &Browser::datasetChanged, this, &Notices::introduceDataset);
    connect(&session.browser, &Browser::snapshotChanged, this, &Notices::offerImageFolder);
    connect(&session.browser, &Browser::shownChanged, this, &Notices::explainQuery);
    connect(&session.checker, &Checker::failed, this, &Notices::report);
    connect(&session.reviewer, &Reviewer::failed, this, &Notices::report);
    connect(&session.previewer, &Previewer::failed, this, &Notices::report);
    connect(&session.focus, &Focus::sceneChanged, this, [this] {
        const ViewedScenePtr viewed = m_session.focus.scene();
        if (viewed && viewed->scene.shapeProblem
            && viewed->scene.shapeProblem->code == Error::Code::SourceChanged)
            report(*viewed->scene.shapeProblem);
    });
    connect(&opener, &Opener::predictionsLoaded, this,
            [this](const QStringList& notes) { inform(u"predictions"_s, notes.join(u' ')); });
    connect(&opener, &Opener::predictionsFailed, this, [this](const Error& error, const QString& path) {
        post(u"predictions"_s, error.text().replace("(--split)"_L1, "by choosing it at the top"_L1),
             u"Try Again"_s, [this, path] { m_opener.loadPredictions(path); });
    });
}

void Notices::report(const Error& error)
{
    if (error.code == Error::Code::SourceChanged)
        post(u"changed"_s, error.text(), u"Reload"_s, [this] { m_opener.reload(); });
    else if (error.code != Error::Code::Cancelled)
        post(error.text(), error.text());
}

void Notices::introduceDataset()
{
    withdrawAll();
    m_hasJudgedImages = false;
    m_explanation.clear();
    if (!m_session.browser.isOpen())
        return;
    offerReadings();
    // On later visits they are in the dataset's details.
    if (const QStringList& notes = m_session.browser.dataset().notes;
        !notes.isEmpty() && !Settings().lastVisit(m_opener.opened().options.path))
        inform(u"notes"_s, notes.mid(0, 3).join(u'\n'));
}

void Notices::offerReadings()
{
    const Opened& opened = m_opener.opened();
    if (opened.readings.size() < 2)
        return;
    auto* choice = new QComboBox;
    choice->setAccessibleName(u"Reading"_s);
    choice->setMaximumWidth(380);
    choice->addItems(opened.readings);
    choice->setCurrentIndex(int(opened.chosenReading()));
    connect(choice, &QComboBox::activated, this, [this](int place) {
        m_opener.reopenWith([place](OpenOptions& options) { options.reading = place + 1; });
    });
    inform(u"readings"_s, phrase("This folder can be read in %1 ways. Showing:", opened.readings.size()),
           choice);
}

void Notices::offerImageFolder()
{
    const Snapshot& snapshot = m_session.browser.snapshot();
    if (!snapshot.presence || std::exchange(m_hasJudgedImages, true) || !snapshot.dataset->expectsImages)
        return;
    const qint64 total = std::ssize(*snapshot.presence);
    const qint64 found = std::ranges::count(*snapshot.presence, Truth::Yes);
    if (found == 0 && total > 0) {
        const QString& chosen = m_opener.opened().options.imageRoot;
        const QString example = printable(snapshot.dataset->samples.name.text(0));
        post(u"images"_s,
             chosen.isEmpty()
                 ? phrase("The annotations are here, but their images are not. One is called %1.", example)
                 : phrase("None of the images is in %1. One is called %2.", printable(chosen), example),
             u"Find the Images…"_s, [this] { emit imageFolderWanted(); });
    } else if (3 * found < 2 * total && !m_session.browser.shown().needs.testFlag(Need::Presence)) {
        post(u"images"_s, phrase("Only %1 of the %2 images are here.", found, total), u"Show Only Those"_s,
             [this] { m_session.browser.narrow(u"has_image"_s); });
    }
}

/// A query about something that is not there yet would otherwise just look empty.
void Notices::explainQuery()
{
    const Browser::Shown& shown = m_session.browser.shown();
    const Snapshot& snapshot = shown.snapshot();
    if (query::Terms(shown.filter.query).flag(u"has_image"_s) == Truth::Yes
        && !shown.selection->samples.empty())
        withdraw(u"images"_s);
    const bool lacksScan =
        (shown.needs.testFlag(Need::Measures) || namesPixelCheck(shown.filter.query)) && !snapshot.measures;
    QString text;
    if (lacksScan)
        text = u"This filter is about the pixels, and the images have not been scanned yet."_s;

    else if (shown.needs.testFlag(Need::LabelCost) && !m_session.previewer.transform().isActive())
        text = u"This filter is about what a pipeline does to the labels. Set one up under Transforms."_s;
    if (std::exchange(m_explanation, text) == text)
        return;
    if (text.isEmpty())
        withdraw(u"query"_s);
    else if (lacksScan)
        post(u"query"_s, text, u"Scan Images"_s, [this] { m_session.checker.scanPixels(); });
    else
        post(u"query"_s, text);
}

} // namespace proofsheet

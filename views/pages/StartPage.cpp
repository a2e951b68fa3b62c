#include "views/pages/StartPage.h"

#include "model/base/Phrase.h"
#include "model/files/Path.h"
#include "views/common/Theme.h"
#include "views/common/Widgets.h"

#include <QAction>
#include <QLabel>
#include <QPushButton>

namespace proofsheet {

StartPage::StartPage(QAction* openFolder, QAction* openFile, const QStringList& formatTitles,
                     const QList<Link>& samples)
    : m_problem(wrappingLabel({}, TextRole::Error)),
      m_details(wrappingLabel({}, TextRole::Quiet)),
      m_recent(column({}, {}, 0))
{
    auto* logo = new QLabel;
    logo->setPixmap(applicationIcon().pixmap({56, 56}, devicePixelRatioF()));
    QBoxLayout* heading =
        row({logo,
             {column({plainLabel(u"Proofsheet"_s, TextRole::Title),
                      plainLabel(u"Opens a dataset where it lies, and never changes it."_s, TextRole::Quiet)},
                     {}, 0),
              1}},
            {}, 14);

    QBoxLayout* buttons = row({nullptr}, {}, 8);
    for (QAction* action : {openFolder, openFile}) {
        auto* button = new QPushButton(action->iconText() + u'…');
        button->setAutoDefault(true);
        button->setProperty("role", action == openFolder ? u"primary"_s : QString());
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
        if (action == openFolder)
            setFocusProxy(button);
    }
    buttons->addStretch(1);
    QLabel* invitation = plainLabel(u"Drop a dataset's folder, zip file or annotation file here"_s);
    QLabel* formats = wrappingLabel(formatTitles.join(u" · "), TextRole::Quiet);
    for (QLabel* label : {invitation, formats})
        label->setAlignment(Qt::AlignCenter);
    auto* target = new QFrame;
    target->setObjectName(u"dropTarget"_s);
    target->setLayout(column({invitation, buttons, formats}, {28, 28, 28, 24}, 14));

    QBoxLayout* sampleList = column({plainLabel(u"Samples"_s, TextRole::Heading)}, {}, 0);
    for (const Link& sample : samples)
        addLink(*sampleList, sample, {});
    sampleList->addStretch();

    auto* card = new QWidget;
    card->setMaximumWidth(680);
    card->setLayout(column(
        {heading, column({m_problem, m_details}), target, row({{sampleList, 2}, {m_recent, 3}}, {}, 24)}, {},
        22));
    auto* content = new QWidget;
    content->setLayout(column({nullptr, row({nullptr, {card, 100}, nullptr}), nullptr}, {24, 24, 24, 40}));
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    showProblem({});
}

void StartPage::addLink(QBoxLayout& list, const Link& link, const QString& detail)
{
    auto* button =
        new QPushButton(withoutMnemonic(fontMetrics().elidedText(link.title, Qt::ElideMiddle, 240)));
    button->setProperty("role", u"link"_s);
    button->setAutoDefault(true);
    button->setCursor(Qt::PointingHandCursor);
    button->setToolTip(plainToolTip(link.path));
    connect(button, &QPushButton::clicked, this, [this, path = link.path] { emit pathChosen(path); });
    QLabel* label = plainLabel(
        fontMetrics().elidedText(printable(detail), Qt::ElideLeft, 330 - button->sizeHint().width()),
        TextRole::Quiet);
    list.addLayout(row({button, {label, 1}}));
}

void StartPage::setRecent(const QStringList& paths)
{
    clearLayout(m_recent);
    if (!paths.isEmpty())
        m_recent->addWidget(plainLabel(u"Recent"_s, TextRole::Heading));
    for (const QString& recent : paths.mid(0, 6))
        addLink(*m_recent, {path::fileName(recent).toString(), recent}, path::parent(recent));
    m_recent->addStretch();
}

void StartPage::showProblem(const QString& text)
{
    showText(m_problem, text.section(u'\n', 0, 0));
    showText(m_details, text.section(u'\n', 1));
}

} // namespace proofsheet

#include "views/filters/SplitBar.h"

#include "views/common/Widgets.h"

#include <QGuiApplication>

namespace proofsheet {

SplitBar::SplitBar(Browser& browser) : m_browser(browser)
{
    setObjectName(u"segments"_s);
    setAccessibleName(u"Splits"_s);
    setLayout(row({}, {2, 2, 2, 2}, 1));
    connect(&browser, &Browser::datasetChanged, this, &SplitBar::rebuild);
    connect(&browser, &Browser::shownChanged, this, &SplitBar::refresh);
}

void SplitBar::rebuild()
{
    clearLayout(layout());
    m_buttons.clear();
    const QStringList splits =
        m_browser.isOpen() ? m_browser.dataset().splits.mid(0, mostButtons) : QStringList();
    setVisible(!splits.isEmpty());
    for (const QString& split : splits.isEmpty() ? splits : QStringList{QString()} + splits) {
        auto* button = new QToolButton;
        button->setCheckable(true);
        button->setAccessibleName(split.isEmpty() ? u"All splits"_s : split);
        button->setToolTip(split.isEmpty() ? QString() : u"Ctrl+click to add a split to those shown"_s);
        connect(button, &QToolButton::clicked, this, [this, split] { choose(split); });
        layout()->addWidget(button);
        m_buttons.append(button);
    }
}

void SplitBar::choose(const QString& split)
{
    m_browser.editQuery([&](query::Terms& terms) {
        QStringList chosen = QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier)
                                 ? terms.chosen(u"split"_s)
                                 : QStringList();
        if (!chosen.removeOne(split))
            chosen.append(split);
        terms.choose(u"split"_s, split.isEmpty() ? QStringList() : chosen);
    });
    refresh();
}

void SplitBar::refresh()
{
    const Browser::Shown& shown = m_browser.shown();
    const QStringList chosen = query::Terms(shown.filter.query).chosen(u"split"_s);
    for (qsizetype place = 0; place < m_buttons.size(); ++place) {
        const QString name = place == 0 ? u"All"_s : m_browser.dataset().splits[place - 1];
        const qint64 count =
            place == 0 ? shown.facets.samplesInAnySplit : shown.facets.values[u"split"_s][place - 1];
        QToolButton* button = m_buttons[place];
        button->setText(
            phrase("%1  %2", withoutMnemonic(fontMetrics().elidedText(name, Qt::ElideMiddle, 90)), count));
        button->setChecked(place == 0 ? chosen.isEmpty()
                                      : std::ranges::any_of(chosen, [&](const QString& split) {
                                            return m_browser.dataset().findSplit(split) == place - 1;
                                        }));
        // It does not shrink with its count, so that the query box stays still under the user's typing.
        button->setMinimumWidth(std::max(button->minimumWidth(), button->sizeHint().width()));
    }
}

} // namespace proofsheet

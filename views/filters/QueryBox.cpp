#include "views/filters/QueryBox.h"

#include "model/checks/Check.h"
#include "model/query/Completion.h"
#include "views/common/Theme.h"
#include "views/common/Widgets.h"
#include "views/overlay/Colours.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QInputDialog>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

namespace proofsheet {

QueryBox::QueryBox(Session& session) : m_session(session), m_completer(new QCompleter(&m_choices, this))
{
    setAccessibleName(u"Query"_s);
    setClearButtonEnabled(true);
    setMinimumWidth(200);
    QAction* saved = addAction(icon("bookmark"), TrailingPosition);
    saved->setToolTip(u"Saved queries"_s);
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);

    Browser& browser = session.browser;
    connect(saved, &QAction::triggered, this, &QueryBox::showSavedQueries);
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this,
            &QueryBox::insertCompletion);
    connect(this, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_session.browser.setQuery(text, Browser::Typing);
        offerCompletions(text.endsWith(u' ') && query::tokenize(text).size() > 2
                         && query::tokenize(text).rbegin()[1].kind == query::Token::Comparison);
    });
    connect(&browser, &Browser::filterChanged, this, [this] {
        if (text() != m_session.browser.filter().query)
            setText(m_session.browser.filter().query);
    });
    connect(&browser, &Browser::queryErrorChanged, this, &QueryBox::showError);
    connect(&browser, &Browser::datasetChanged, this, &QueryBox::suggestExample);
}

void QueryBox::suggestExample()
{
    if (!m_session.browser.isOpen())
        return;
    const Dataset& dataset = m_session.browser.dataset();
    QStringList flags;
    for (const Attribute& attribute : dataset.samples.attributes) {
        if (attribute.kind == Attribute::Kind::Flag)
            flags.append(query::quoted(attribute.name));
    }
    QString example = u"tag != reject"_s;
    if (flags.size() > 1)
        example = flags.contains("Smiling"_L1) && flags.contains("Eyeglasses"_L1)
                      ? u"Smiling and not Eyeglasses"_s
                      : phrase("%1 and not %2", flags[0], flags[1]);
    else if (dataset.objects.size() > 0)
        example = phrase("class = %1 and area < 1024",
                         query::quoted(dataset.categories[dataset.objects.category.front()].name));
    else if (dataset.labels() && !dataset.categories.empty())
        example = u"label = "_s + query::quoted(dataset.categories.front().name);
    setPlaceholderText(u"A file name, or a query such as  "_s + example);
}

void QueryBox::offerCompletions(bool evenWithoutWord)
{
    if (!m_session.browser.isOpen())
        return;
    const query::Completion completion =
        query::complete(text(), cursorPosition(), *m_session.browser.shown().fields);
    m_replaced = completion.replaces;
    const bool isComplete = completion.choices.value(0).compare(
                                text().mid(m_replaced.position, m_replaced.length), Qt::CaseInsensitive)
                            == 0;
    if (completion.choices.isEmpty() || isComplete || (m_replaced.length == 0 && !evenWithoutWord)) {
        m_completer->popup()->hide();
    } else {
        m_choices.setStringList(completion.choices);
        m_completer->complete({std::max(0, cursorRect().x()
                                               - fontMetrics().horizontalAdvance(
                                                   text().mid(m_replaced.position, m_replaced.length))),
                               0, 260, height()});
        m_completer->popup()->setCurrentIndex({});
    }
    showError();
}

void QueryBox::insertCompletion(const QString& choice)
{
    setSelection(int(m_replaced.position), int(m_replaced.length));
    insert(choice.endsWith(u'(') ? choice : choice + u' ');
}

bool QueryBox::event(QEvent* event)
{
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Tab
        && m_completer->popup()->isVisible()) {
        const QString choice =
            m_choices.stringList().value(std::max(0, m_completer->popup()->currentIndex().row()));
        m_completer->popup()->hide();
        insertCompletion(choice);
        return true;
    }
    if (event->type() == QEvent::Resize || event->type() == QEvent::Move || event->type() == QEvent::Hide)
        showError();
    return QLineEdit::event(event);
}

void QueryBox::keyPressEvent(QKeyEvent* event)
{
    QAbstractItemView* popup = m_completer->popup();
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (popup->isVisible() && isEnter && popup->currentIndex().isValid()) {
        // The completer acts on a key that is left unhandled.
        event->ignore();
    } else if (isEnter || event->key() == Qt::Key_Escape) {
        const bool onlyClosesPopup = popup->isVisible() && !isEnter;
        popup->hide();
        showError();
        if (const bool hasError = m_session.browser.queryError() && !m_session.browser.isBusy();
            !onlyClosesPopup && (!isEnter || !hasError))
            emit finished();
    } else if (event->key() == Qt::Key_Down
               || (event->key() == Qt::Key_Space && event->modifiers() == Qt::ControlModifier)) {
        offerCompletions(true);
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void QueryBox::showError()
{
    const std::optional<Error>& error = m_session.browser.queryError();
    const bool isShown = error && isVisible() && !m_completer->popup()->isVisible();
    setAccessibleDescription(error ? error->message : QString());
    update();
    if (!m_message && isShown) {
        m_message = plainLabel();
        m_message->setObjectName(u"queryError"_s);
        m_message->setWordWrap(true);
        m_message->setParent(window());
    }
    if (!m_message)
        return;
    m_message->setText(error ? error->message : QString());
    m_message->ensurePolished();
    const int messageWidth =
        std::min(std::max(width(), 360), fontMetrics().horizontalAdvance(m_message->text()) + 30);
    m_message->setGeometry({mapTo(window(), QPoint(0, height() + 3)),
                            QSize(messageWidth, m_message->heightForWidth(messageWidth))});
    m_message->setVisible(isShown);
    m_message->raise();
}

void QueryBox::paintEvent(QPaintEvent* event)
{
    QLineEdit::paintEvent(event);
    const std::optional<Error>& error = m_session.browser.queryError();
    if (!error || error->position < 0 || error->position > text().size())
        return;
    // The cursor is the one place whose position on screen QLineEdit tells.
    const auto xOf = [this](qsizetype position) {
        return cursorRect().center().x() + fontMetrics().horizontalAdvance(text().left(position))
               - fontMetrics().horizontalAdvance(text().left(cursorPosition()));
    };
    const int left = xOf(error->position);
    QPolygonF wave;
    for (int x = left; x <= std::max(xOf(error->position + error->length), left + 8); x += 2)
        wave << QPointF(x, cursorRect().bottom() + ((x - left) % 4 == 0 ? 0.5 : 2.5));
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(severityColour(Severity::Error), 1.3));
    painter.drawPolyline(wave);
}

void QueryBox::showSavedQueries()
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setToolTipsVisible(true);
    auto* forget = new QMenu(u"Delete"_s, menu);
    for (const auto& [name, saved] : m_session.reviewer.savedQueries()) {
        menu->addAction(withoutMnemonic(name), this,
                        [this, query = saved] { m_session.browser.setQuery(query); })
            ->setToolTip(plainToolTip(saved));
        forget->addAction(withoutMnemonic(name), this,
                          [this, key = name] { m_session.reviewer.saveQuery(key, {}); });
    }
    menu->addSeparator();
    menu->addAction(u"Save This Query…"_s, this,
                    [this] {
                        if (const QString name =
                                QInputDialog::getText(this, u"Save Query"_s, u"Name:"_s).trimmed();
                            !name.isEmpty())
                            m_session.reviewer.saveQuery(name, m_session.browser.shown().filter.query);
                    })
        ->setEnabled(!text().trimmed().isEmpty() && !m_session.browser.queryError());
    menu->addMenu(forget)->setEnabled(!forget->isEmpty());
    menu->popup(mapToGlobal(QPoint(width() - menu->sizeHint().width(), height())));
}

} // namespace proofsheet

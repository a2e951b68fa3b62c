#include "tests/support/harness/Driver.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTextBrowser>

namespace proofsheet::test {
namespace {

QWidget* keyboardOwner(QWidget& window)
{
    const auto topmost = [&window] {
        return QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &window;
    };
    // Off screen there is no window manager to hand the keyboard back when a popup or a dialog closes.
    QCoreApplication::processEvents();
    waitUntil([&] {
        if (QApplication::activePopupWidget() || QApplication::activeWindow() == topmost())
            return true;
        topmost()->activateWindow();
        return false;
    });
    if (QWidget* popup = QApplication::activePopupWidget())
        return popup;
    QWidget* top = topmost();
    return top->focusWidget() ? top->focusWidget() : top;
}

} // namespace

void waitUntil(const std::function<bool()>& holds)
{
    const QDeadlineTimer deadline(qEnvironmentVariableIsSet("PROOFSHEET_IMPATIENT") ? 4'000 : 120'000);
    QTimer tick;
    tick.start(1);
    while (!holds()) {
        if (deadline.hasExpired())
            throw std::runtime_error("the window did not get there in time");
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

Driver::Driver(const Request& request, QSize size)
{
    if (!request.open.path.isEmpty())
        window.open(request);
    window.setWindowState(Qt::WindowNoState);
    window.resize(size);
    window.show();
    keyboardOwner(window);
    settle();
}

void Driver::press(const char* keys)
{
    for (const QString& key : toText(keys).split(u' ')) {
        const QKeyCombination combination = QKeySequence(key)[0];
        QTest::keyClick(keyboardOwner(window), combination.key(), combination.keyboardModifiers());
    }
}

void Driver::type(const QString& text)
{
    for (const QChar letter : text)
        QTest::keyClick(keyboardOwner(window), letter.toLatin1());
}

void Driver::click(QWidget& widget, QPoint point)
{
    QTest::mouseClick(&widget, Qt::LeftButton, {}, point);
}

void Driver::clickRow(const char* list, const char* text, int column)
{
    auto& view = get<QAbstractItemView>(list);
    QModelIndexList found;
    waitUntil([&] {
        found = view.model()->match(view.model()->index(0, 0), Qt::DisplayRole, toText(text), 1,
                                    Qt::MatchStartsWith | Qt::MatchCaseSensitive);
        return !found.isEmpty() && view.visualRect(found.first()).isValid();
    });
    view.scrollTo(found.first());
    click(*view.viewport(), view.visualRect(found.first().siblingAtColumn(column)).center());
}

void Driver::clickButton(const char* text)
{
    QAbstractButton* found = nullptr;
    waitUntil([&] {
        for (QAbstractButton* button : window.findChildren<QAbstractButton*>()) {
            if (button->isVisible() && button->isEnabled()
                && button->text().remove(u'&').startsWith(toText(text)))
                found = button;
        }
        return found;
    });
    click(*found, {8, found->height() / 2});
}

void Driver::trigger(const char* text)
{
    for (QAction* action : window.findChildren<QAction*>()) {
        if (action->text().remove(u'&').startsWith(toText(text)))
            return action->trigger();
    }
    throw std::runtime_error(std::string("there is no action ") + text);
}

void Driver::drop(const QString& path)
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter(QPoint(9, 9), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QApplication::sendEvent(&window, &release);
}

void Driver::search(const QString& query)
{
    press("Ctrl+F Del");
    type(query);
    settle();
    if (QWidget* completions = QApplication::activePopupWidget())
        completions->hide();
    press("Return");
    settle();
}

void Driver::chooseFile(const QString& path)
{
    waitUntil([] { return qobject_cast<QFileDialog*>(QApplication::activeModalWidget()); });
    QWidget* dialog = QApplication::activeModalWidget();
    auto* name = dialog->findChild<QLineEdit*>(u"fileNameEdit"_s);
    name->setText(path);
    QTest::keyClick(name, Qt::Key_Return);
}

void Driver::settle()
{
    waitUntil([this] {
        const auto* shownGrid = qobject_cast<GridView*>(pages.currentWidget());
        return !window.opener().isBusy() && !session.browser.isBusy() && session.jobs.running().isEmpty()
               && (!session.browser.isOpen()
                   || (session.browser.shown().snapshot().tags
                       && (!shownGrid || shownGrid->isFullyPainted())));
    });
}

QString Driver::counts() const
{
    return get<QLabel>("Counts").text();
}

QString Driver::visibleText() const
{
    QString text;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        if (widget->isVisible() && qobject_cast<const QLabel*>(widget))
            text += widget->property("text").toString() + u'\n';
        else if (widget->isVisible())
            text += widget->property("plainText").toString();
    }
    return text;
}

void Driver::waitForText(const char* part) const
{
    try {
        waitUntil([&] { return visibleText().contains(toText(part)); });
    } catch (const std::runtime_error&) {
        throw std::runtime_error(phrase("\"%1\" never appeared in: %2", part, visibleText()).toStdString());
    }
}

} // namespace proofsheet::test

#include "views/common/NoticeBar.h"

#include "model/base/Phrase.h"
#include "views/common/Widgets.h"

namespace proofsheet {

NoticeBar::NoticeBar()
{
    setLayout(column({}, {}, 0));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
}

void NoticeBar::post(const QString& key, const QString& text, QWidget* control)
{
    add(u"notice"_s, key, text, control);
}

void NoticeBar::inform(const QString& key, const QString& text, QWidget* control)
{
    add(u"bar"_s, key, text, control);
}

void NoticeBar::add(const QString& styleName, const QString& key, const QString& text, QWidget* control)
{
    withdraw(key);
    auto* notice = new QFrame;
    notice->setObjectName(styleName);
    QToolButton* close = iconButton("close", u"Close this message"_s);
    QBoxLayout* content = row({{wrappingLabel(text), 1}, close}, {12, 4, 4, 4});
    if (control)
        content->insertWidget(1, control);
    notice->setLayout(content);
    connect(close, &QToolButton::clicked, this, [this, key] { withdraw(key); });
    layout()->addWidget(notice);
    m_notices[key] = notice;
}

void NoticeBar::post(const QString& key, const QString& text, const QString& actionText,
                     const std::function<void()>& action)
{
    QToolButton* button = textButton(actionText);
    connect(button, &QToolButton::clicked, this, action, Qt::QueuedConnection);
    post(key, text, button);
}

void NoticeBar::withdraw(const QString& key)
{
    if (QWidget* notice = m_notices.take(key)) {
        notice->hide();
        notice->deleteLater();
    }
}

void NoticeBar::withdrawAll()
{
    while (!m_notices.isEmpty())
        withdraw(QString(m_notices.firstKey()));
}

} // namespace proofsheet

#pragma once

#include <QMap>
#include <QWidget>

#include <functional>

namespace proofsheet {

/// Messages above the pictures that stay until they are dealt with or closed.
class NoticeBar : public QWidget {
    Q_OBJECT
public:
    NoticeBar();

    /// Replaces the notice with the same key. It takes `control`, which may be null.
    void post(const QString& key, const QString& text, QWidget* control = nullptr);
    void post(const QString& key, const QString& text, const QString& actionText,
              const std::function<void()>& action);
    /// The same in a calm colour, for what needs no action.
    void inform(const QString& key, const QString& text, QWidget* control = nullptr);
    void withdraw(const QString& key);
    void withdrawAll();

private:
    void add(const QString& styleName, const QString& key, const QString& text, QWidget* control);

    QMap<QString, QWidget*> m_notices;
};

} // namespace proofsheet

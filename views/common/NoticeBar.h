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
    void withdraw(const QString& key);
    void withdrawAll();

private:
    QMap<QString, QWidget*> m_notices;
};

} // namespace proofsheet

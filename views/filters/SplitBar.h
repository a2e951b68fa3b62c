#pragma once

#include "model/items/Browser.h"

#include <QFrame>

class QToolButton;

namespace proofsheet {

/// The first few splits with their counts. The filter panel lists them all when there are more.
class SplitBar : public QFrame {
    Q_OBJECT
public:
    static constexpr qsizetype mostButtons = 4;

    explicit SplitBar(Browser& browser);

private:
    void rebuild();
    void refresh();
    void choose(const QString& split);

    Browser& m_browser;
    /// "All" first.
    QList<QToolButton*> m_buttons;
};

} // namespace proofsheet

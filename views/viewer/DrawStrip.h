#pragma once

#include "model/items/Session.h"
#include "views/overlay/Appearance.h"

#include <QWidget>

namespace proofsheet {

/// The focused image under the next few seeds. A click takes that seed.
class DrawStrip : public QWidget {
    Q_OBJECT
public:
    DrawStrip(Session& session, Appearance& appearance);

    /// Hides itself when the pipeline has nothing random in it.
    void refresh();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QRect rectOf(qsizetype draw) const;

    Session& m_session;
    Appearance& m_appearance;
    quint64 m_firstSeed = 0;
    QList<QImage> m_draws;
    Job m_job;
};

} // namespace proofsheet

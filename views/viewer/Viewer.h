#pragma once

#include "views/viewer/Canvas.h"

#include <QTimer>

class QLabel;

namespace proofsheet {

class DrawStrip;
class TensorSummary;

/// The focused sample, large. With a pipeline, before and after side by side.
class Viewer : public QWidget {
    Q_OBJECT
public:
    Viewer(Session& session, Appearance& appearance);

    /// The one that was used last, for the zoom commands.
    Canvas& canvas() { return m_after->hasFocus() ? *m_after : *m_before; }
    /// Such as "12 of 118,287".
    void setPosition(const QString& position);
    /// Now, or when the scene has loaded.
    void zoomOnSelectedObject();

signals:
    void closeRequested();
    /// By so many items; very many for the first and the last.
    void stepRequested(int items);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeLevelsButton();
    void showScene();
    void expectNeighbours();
    void showTitle();
    void transform(bool isDraft);
    void stepObject(int step);

    Session& m_session;
    Appearance& m_appearance;
    Canvas* m_before;
    Canvas* m_after;
    TensorSummary* m_tensor;
    DrawStrip* m_strip;
    QLabel* m_title;
    QLabel* m_position;
    QLabel* m_pointer;
    QLabel* m_zoom;
    QLabel* m_problem;
    bool m_zoomsOnObject = false;
    /// The transformed picture follows it too.
    Row m_zoomedObject = noRow;
    /// A draft from reduced pixels keeps up with a slider; the exact picture follows when it rests.
    Job m_draft{nullptr, Job::KeepUp};
    Job m_exact;
    QTimer m_rest;
};

} // namespace proofsheet

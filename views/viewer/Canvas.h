#pragma once

#include "model/items/Focus.h"
#include "views/overlay/Appearance.h"

#include "views/viewer/Lookahead.h"

#include <QWidget>

namespace proofsheet {

struct Session;

/// One scene, to zoom into and pan around.
class Canvas : public QWidget {
    Q_OBJECT
public:
    Canvas(Session& session, Appearance& appearance);

    const ViewedScenePtr& scene() const { return m_viewed; }
    /// Whether the next paint shows the scene as it is set now.
    bool isDrawn() const { return m_viewed && m_drawn == wantedBackdrop(); }
    /// The view stays as it is for the same sample at the same size, and otherwise fits.
    void setScene(ViewedScenePtr viewed);
    /// The scenes that may be set next, most likely first.
    void expect(std::vector<ViewedScenePtr> scenes);
    /// Said in the corner, such as "After".
    void setCaption(const QString& caption);

    /// Screen pixels for each pixel of the image.
    double zoom() const { return viewFromImage().m11() * devicePixelRatioF(); }
    void zoomBy(double factor) { zoomAbout(zoom() * factor, QRectF(rect()).center()); }
    void showActualSize() { zoomAbout(1, QRectF(rect()).center()); }
    void fit();
    void zoomOnObject(Row object);
    QTransform viewFromImage() const;

signals:
    void viewChanged();
    /// The position and the value under the cursor; empty when it is not over the image.
    void pointedAt(const QString& description);
    void painted();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void zoomAbout(double zoom, QPointF pivot);
    void panBy(QPointF distance);
    void setView(const QTransform& viewFromImage);
    void invalidate();
    void present(const Backdrop& backdrop, QImage picture);
    void lookAhead();
    QTransform fitted(const Scene& scene) const;
    Backdrop backdropOf(const ViewedScenePtr& viewed, const QTransform& viewFromImage) const;
    Backdrop wantedBackdrop() const { return backdropOf(m_viewed, viewFromImage()); }
    Row objectUnder(QPointF position) const;
    QString describePixel(QPoint pixel) const;

    Session& m_session;
    Appearance& m_appearance;
    ViewedScenePtr m_viewed;
    QString m_caption;
    /// The point of the image in the middle of the view, and the scale; nothing while it fits.
    std::optional<std::pair<QPointF, double>> m_view;
    Backdrop m_requested;
    /// What m_picture shows.
    Backdrop m_drawn;
    QImage m_picture;
    QImage m_spare;
    std::vector<ViewedScenePtr> m_expected;
    Lookahead m_lookahead;
    QPointF m_dragPosition;
    bool m_hasDragged = false;
    Job m_job{nullptr, Job::KeepUp};
};

} // namespace proofsheet

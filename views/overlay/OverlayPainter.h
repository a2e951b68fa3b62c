#pragma once

#include "model/scene/Scene.h"
#include "views/overlay/OverlayStyle.h"

class QPainter;

namespace proofsheet {

/// The one painter of annotations, for the grid, the viewer and `render`. It draws in the
/// painter's own units, so lines and text keep their size at any zoom.
class OverlayPainter {
public:
    OverlayPainter(QPainter& painter, const Scene& scene, const QTransform& viewFromImage,
                   const QRectF& viewport, const OverlayStyle& style);

    /// `pixels` may be reduced. Without them, a plain ground that says what is wrong.
    void paintPicture(const QImage& pixels);
    void paintAnnotations();
    /// One object again, on top and emphasised, with the names of its points and parts.
    void paintHighlight(Row row);

private:
    struct Stroke {
        QColor colour;
        double width = 1;
        double opacity = 1;
    };

    Stroke strokeFor(const SceneObject& object) const;
    void drawOutlined(const QPolygonF& path, const Stroke& stroke, Qt::PenStyle pattern,
                      bool isClosed = true);
    void fillRings(const std::vector<QPolygonF>& rings, bool areUnited, const Stroke& stroke,
                   double fillOpacity, bool isHatched);
    void paintMask(const SceneObject& object, const Stroke& stroke);
    void paintBox(const SceneObject& object, const Stroke& stroke);
    void paintKeypoints(const SceneObject& object, const Stroke& stroke);
    void paintLabels(std::vector<const SceneObject*> objects, bool isHighlight);
    QString labelOf(const SceneObject& object) const;
    QStringList chips() const;

    QPainter& m_painter;
    const Scene& m_scene;
    QTransform m_viewFromImage;
    QRectF m_viewport;
    const OverlayStyle& m_style;
    const Dataset& m_dataset;
    QRectF m_picture;
    /// So many objects that finesse would only cost time.
    bool m_isCrowded;
};

/// The smallest shown object at a point of the image, or noRow. `reach` is in image pixels.
Row objectAt(const Scene& scene, QPointF point, double reach, const OverlayStyle& style);

} // namespace proofsheet

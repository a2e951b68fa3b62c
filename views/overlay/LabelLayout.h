#pragma once

#include <QColor>
#include <QFontMetricsF>
#include <QPainter>

#include <vector>

namespace proofsheet {

/// Draws small filled labels that stay inside an area and never cover each other. One that finds
/// no free place is left out, which thins them out in a crowd.
class LabelLayout {
public:
    LabelLayout(QPainter& painter, const QRectF& area, int pixelSize);

    QSizeF sizeOf(const QString& text) const;
    /// Tries each top-left corner in turn.
    bool draw(const QString& text, std::initializer_list<QPointF> corners, const QColor& background,
              const QColor& ink);
    /// Row upon row from the bottom-left corner, with "+3" for those that do not fit in `rows`.
    void drawChips(const QStringList& texts, int rows);

private:
    QString shortened(const QString& text) const;

    QPainter& m_painter;
    QRectF m_area;
    QFont m_font;
    QFontMetricsF m_metrics;
    std::vector<QRectF> m_taken;
};

} // namespace proofsheet

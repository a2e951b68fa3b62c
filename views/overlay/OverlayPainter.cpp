#include "views/overlay/OverlayPainter.h"

#include "model/evaluation/Predictions.h"
#include "views/overlay/Colours.h"
#include "views/overlay/LabelLayout.h"

#include <QPainterPath>

namespace proofsheet {
namespace {

constexpr size_t crowdSize = 150;
constexpr double dimmedOpacity = 0.3;

/// Dashes along a line that runs a million pixels off the screen would take as long as if they were seen.
QPolygonF withinReach(QPolygonF path, const QRectF& viewport)
{
    const QRectF reach = viewport.adjusted(-30'000, -30'000, 30'000, 30'000);
    for (QPointF& point : path)
        point = {std::clamp(point.x(), reach.left(), reach.right()),
                 std::clamp(point.y(), reach.top(), reach.bottom())};
    return path;
}

} // namespace

OverlayPainter::OverlayPainter(QPainter& painter, const Scene& scene, const QTransform& viewFromImage,
                               const QRectF& viewport, const OverlayStyle& style)
    : m_painter(painter),
      m_scene(scene),
      m_viewFromImage(viewFromImage),
      m_viewport(viewport),
      m_style(style),
      m_dataset(*style.snapshot.dataset),
      m_picture(viewFromImage.mapRect(QRectF(QPointF(), scene.size))),
      m_isCrowded(scene.objects.size() > crowdSize)
{}

void OverlayPainter::paintPicture(const QImage& pixels)
{
    const QRectF visible = m_picture & m_viewport;
    const QColor grey(128, 132, 140);
    if (pixels.isNull() || pixels.hasAlphaChannel())
        m_painter.fillRect(visible, pixels.isNull() ? withAlpha(grey, 0.16) : grey);
    if (pixels.isNull()) {
        const Error::Code code = m_scene.imageProblem ? m_scene.imageProblem->code : Error::Code::Missing;
        const char* problem = code == Error::Code::Missing    ? "Image missing"
                              : code == Error::Code::TooLarge ? "Image too large"
                                                              : "Image unreadable";
        m_painter.setPen(grey);
        m_painter.drawText(visible.adjusted(4, 4, -4, -4),
                           (m_scene.objects.size() > 1 ? Qt::AlignRight | Qt::AlignBottom : Qt::AlignCenter)
                               | Qt::TextWordWrap,
                           toText(m_dataset.expectsImages ? problem : "No image"));
        return;
    }
    const QTransform viewFromPixels = QTransform::fromScale(double(m_scene.size.width()) / pixels.width(),
                                                            double(m_scene.size.height()) / pixels.height())
                                      * m_viewFromImage;
    const double magnification = viewFromPixels.m11() * m_painter.device()->devicePixelRatioF();
    m_painter.save();
    m_painter.setClipRect(m_viewport);
    m_painter.setRenderHint(QPainter::Antialiasing, false);
    m_painter.setRenderHint(QPainter::SmoothPixmapTransform, magnification < 3 && magnification != 1);
    m_painter.setTransform(viewFromPixels, true);
    m_painter.drawImage(QPointF(), pixels);
    m_painter.restore();
}

OverlayPainter::Stroke OverlayPainter::strokeFor(const SceneObject& object) const
{
    // A prediction cannot be judged without the labels around it.
    const bool isContext =
        !object.score && m_style.selection && m_style.selection->matching.includesPredictions;
    const bool isClear = isContext || m_style.isMatching(object.row);
    const bool isThin = m_isCrowded || !isClear;
    const double width = isThin                                                                ? 1
                         : m_style.detail == OverlayStyle::Full || m_style.onlyObject != noRow ? 2
                                                                                               : 1.25;
    return {classColour(object.category), width, isClear ? 1 : dimmedOpacity};
}

void OverlayPainter::drawOutlined(const QPolygonF& path, const Stroke& stroke, Qt::PenStyle pattern,
                                  bool isClosed)
{
    const QPolygonF points = withinReach(m_viewFromImage.map(path), m_viewport);
    const auto draw = [&](const QColor& colour, double width, Qt::PenStyle style) {
        m_painter.setPen(QPen(colour, width, style, Qt::FlatCap, Qt::MiterJoin));
        isClosed ? m_painter.drawPolygon(points) : m_painter.drawPolyline(points);
    };
    m_painter.setBrush(Qt::NoBrush);
    // A dark edge keeps a line visible on a background of its own colour.
    if (stroke.width >= 2 || (pattern != Qt::SolidLine && stroke.opacity == 1 && !m_isCrowded))
        draw(withAlpha(Qt::black, (pattern == Qt::SolidLine ? 0.3 : 0.6) * stroke.opacity),
             stroke.width + (stroke.width >= 2 ? 1.5 : 0), Qt::SolidLine);
    draw(withAlpha(stroke.colour, stroke.opacity), stroke.width, pattern);
}

void OverlayPainter::fillRings(const std::vector<QPolygonF>& rings, bool areUnited, const Stroke& stroke,
                               double fillOpacity, bool isHatched)
{
    const double scale = m_viewFromImage.m11();
    m_painter.save();
    // An outline runs along the edges of pixels; from 100% up, it fills exactly those.
    m_painter.setRenderHint(QPainter::Antialiasing, !m_isCrowded && (areUnited || scale < 1));
    m_painter.setBrush(QBrush(withAlpha(stroke.colour, (isHatched ? 0.8 : fillOpacity) * stroke.opacity),
                              isHatched ? Qt::BDiagPattern : Qt::SolidPattern));
    m_painter.setPen(scale == 1 || stroke.width == 0
                         ? QPen(Qt::NoPen)
                         : QPen(withAlpha(stroke.colour, 0.75 * stroke.opacity), 0));
    QPainterPath path;
    for (const QPolygonF& ring : rings) {
        path.addPolygon(withinReach(m_viewFromImage.map(ring), m_viewport));
        path.closeSubpath();
        if (areUnited)
            m_painter.drawPath(std::exchange(path, {}));
    }
    m_painter.drawPath(path);
    m_painter.restore();
}

void OverlayPainter::paintMask(const SceneObject& object, const Stroke& stroke)
{
    const bool drawsPolygons =
        !object.shape.polygons.empty() && (object.outline.empty() || m_viewFromImage.m11() < 1);
    if (drawsPolygons || !object.outline.empty())
        fillRings(drawsPolygons ? object.shape.polygons : object.outline, drawsPolygons, stroke,
                  object.score ? 0.16 : 0.34, object.crowd);
}

void OverlayPainter::paintBox(const SceneObject& object, const Stroke& stroke)
{
    const Qt::PenStyle pattern = object.score                        ? Qt::DashLine
                                 : object.derivedBox || object.crowd ? Qt::DotLine
                                                                     : Qt::SolidLine;
    if (!object.shape.turnedBox.isEmpty()) {
        m_painter.save();
        if (object.derivedBox)
            m_painter.setClipRect(m_picture, Qt::IntersectClip);
        drawOutlined(object.shape.turnedBox, stroke, pattern);
        m_painter.restore();
    } else if (object.box && object.box->isFinite()) {
        // On whole pixels of the screen, so that it is sharp, and never too small to see.
        QRectF rect = m_viewFromImage.mapRect(object.box->rect());
        rect.setSize(rect.size().expandedTo({2, 2}));
        const double half = std::fmod(std::round(stroke.width), 2) / 2;
        rect = QRectF(QPointF(std::round(rect.left()) + half, std::round(rect.top()) + half),
                      QPointF(std::round(rect.right()) - half, std::round(rect.bottom()) - half));
        drawOutlined(m_viewFromImage.inverted().map(QPolygonF(rect).first(4)), stroke, pattern);
    }
    for (const Part& part : object.shape.parts) {
        if (part.box.isFinite())
            drawOutlined(QPolygonF(part.box.rect()), {stroke.colour.lighter(130), 1, stroke.opacity},
                         Qt::SolidLine);
    }
    for (const QPolygonF& line : object.shape.lines)
        drawOutlined(line, stroke, Qt::SolidLine, false);
}

void OverlayPainter::paintKeypoints(const SceneObject& object, const Stroke& stroke)
{
    const std::vector<Keypoint>& points = object.shape.keypoints;
    if (points.empty())
        return;
    const Category& category = m_dataset.categories[object.category];
    const auto isDrawn = [&](int point) {
        return point >= 0 && size_t(point) < points.size() && points[point].isLabelled();
    };
    const QRectF extent = m_viewFromImage.mapRect(object.extent());
    const bool isFull = m_style.detail == OverlayStyle::Full;
    const double radius =
        object.box ? std::clamp(std::max(extent.width(), extent.height()) / 60, 1.0, isFull ? 4.0 : 2.4)
        : isFull   ? 4
                   : 2.4;
    for (const auto& [from, to] : category.skeleton) {
        if (isDrawn(from) && isDrawn(to))
            drawOutlined({points[from].position, points[to].position},
                         {stroke.colour.lighter(150), std::max(1.0, radius / 2), stroke.opacity},
                         object.score ? Qt::DashLine : Qt::SolidLine, false);
    }
    for (qsizetype i = 0; i < qsizetype(points.size()); ++i) {
        const QPointF at = m_viewFromImage.map(points[i].position);
        // Sides have their own colours, which shows whether a flip exchanged them.
        const QString name = category.keypointNames.value(i);
        const QColor side = withAlpha(name.contains("left"_L1)    ? QColor(0x4cc9f0)
                                      : name.contains("right"_L1) ? QColor(0xff7b72)
                                                                  : QColor(Qt::white),
                                      stroke.opacity);
        const QColor dark = withAlpha(Qt::black, 0.7 * stroke.opacity);
        const bool isVisible = points[i].visibility == Keypoint::Visible;
        m_painter.setPen(QPen(isVisible ? dark : side, radius > 2 ? 1.2 : 0.6));
        m_painter.setBrush(isVisible ? side : dark);
        if (points[i].isLabelled() && m_viewport.contains(at)) {
            m_painter.drawEllipse(at, radius, radius);
        } else if (points[i].leftFrame && isFull) {
            const QPointF edge(std::clamp(at.x(), m_picture.left(), m_picture.right()),
                               std::clamp(at.y(), m_picture.top(), m_picture.bottom()));
            m_painter.setPen(QPen(side, 1.5));
            m_painter.drawLine(edge - QPointF(3, 3), edge + QPointF(3, 3));
            m_painter.drawLine(edge - QPointF(3, -3), edge + QPointF(3, -3));
        }
    }
}

QString OverlayPainter::labelOf(const SceneObject& object) const
{
    const QString& name = m_dataset.categories[object.category].name;
    const Matches::Outcome outcome =
        m_style.snapshot.matches ? m_style.snapshot.matches->outcome[object.row] : Matches::None;
    if (outcome == Matches::FalseNegative)
        return name.left(20) + u" missed"_s;
    if (!object.score)
        return object.crowd                                                ? name + u" (crowd)"_s
               : object.derivedBox && m_style.detail == OverlayStyle::Full ? name + u" (derived)"_s
                                                                           : name;
    return phrase(outcome == Matches::FalsePositive ? "%1 %2 fp" : "%1 %2", name.left(20),
                  QString::number(*object.score, 'f', 2));
}

QStringList OverlayPainter::chips() const
{
    QStringList texts;
    for (const Attribute& attribute : m_dataset.samples.attributes) {
        if (attribute.kind == Attribute::Kind::Flag && attribute.flags[m_scene.sample] == Truth::Yes)
            texts.append(attribute.name);
    }
    return texts;
}

void OverlayPainter::paintLabels(std::vector<const SceneObject*> objects, bool isHighlight)
{
    const bool isFull = m_style.detail == OverlayStyle::Full;
    const QRectF picture = m_picture & m_viewport;
    if (!isFull && (std::min(picture.width(), picture.height()) < 110 || m_style.onlyObject != noRow))
        return;
    if (!isHighlight && m_style.layers.testFlag(Layer::Attributes))
        LabelLayout(m_painter, picture, isFull ? 12 : 9)
            .drawChips(chips(), !isFull                  ? 1
                                : picture.height() < 300 ? 2
                                                         : 4);
    if (!isHighlight && !m_style.layers.testFlag(Layer::Labels))
        return;

    constexpr size_t mostLabels = 120;
    std::ranges::stable_sort(objects, std::greater(),
                             [](const SceneObject* object) { return Box::from(object->extent()).area(); });
    objects.resize(std::min(objects.size(), mostLabels));
    LabelLayout labels(m_painter, isFull ? m_viewport : picture, isFull ? 12 : 9);
    QSet<QString> said;
    // With one class there is nothing for a thumbnail's labels to tell.
    for (const SceneObject* object :
         isFull || m_dataset.categories.size() > 1 ? objects : std::vector<const SceneObject*>()) {
        const QRectF box = m_viewFromImage.mapRect(object->extent()) & m_viewport.adjusted(-1, -1, 1, 1);
        const QString text = labelOf(*object);
        const QSizeF size = labels.sizeOf(text);
        const QColor colour = classColour(object->category);
        if (!isHighlight && object->box
            && std::max(box.width(), box.height() / 2) < size.width() * (isFull ? 0.35 : 0.8))
            continue;
        // In a thumbnail, the colour tells the rest of a class.
        if (!isFull && said.contains(text))
            continue;
        said.insert(text);
        const QPointF rise(0, size.height());
        if (object->score)
            labels.draw(text, {box.bottomLeft(), box.bottomLeft() - rise}, QColor(0x10, 0x12, 0x16, 225),
                        mixed(colour, Qt::white, 0.5));
        else
            labels.draw(text, {box.topLeft() - rise - QPointF(1, 0), box.topLeft()}, colour,
                        textColourOn(colour));
    }

    LabelLayout details(m_painter, m_viewport, 10);
    const QColor dark(0x10, 0x12, 0x16, 190);
    for (const SceneObject* object : isFull ? objects : std::vector<const SceneObject*>()) {
        const Shape& shape = object->shape;
        const QStringList& names = m_dataset.categories[object->category].keypointNames;
        const double span = m_viewFromImage.mapRect(shape.keypointBounds().value_or(Box()).rect()).width();
        const bool namesPoints =
            m_style.layers.testFlag(Layer::Keypoints) && (isHighlight || (names.size() <= 5 && span > 90));
        for (qsizetype i = 0; namesPoints && i < std::min(names.size(), qsizetype(shape.keypoints.size()));
             ++i) {
            if (const QPointF at = m_viewFromImage.map(shape.keypoints[i].position);
                shape.keypoints[i].isLabelled() && m_viewport.contains(at))
                details.draw(names[i],
                             {at + QPointF(-details.sizeOf(names[i]).width() / 2, 7), at + QPointF(6, -18)},
                             dark, Qt::white);
        }
        for (const Part& part : m_style.layers.testFlag(Layer::Boxes) ? shape.parts : std::vector<Part>()) {
            if (const QRectF box = m_viewFromImage.mapRect(part.box.rect());
                m_viewport.contains(box.bottomLeft()))
                details.draw(part.name, {box.bottomLeft()}, dark, Qt::white);
        }
    }
}

void OverlayPainter::paintAnnotations()
{
    m_painter.save();
    m_painter.setClipRect(m_viewport);
    m_painter.setRenderHint(QPainter::Antialiasing, !m_isCrowded);
    std::vector<const SceneObject*> objects;
    for (const SceneObject& object : m_scene.objects) {
        const QRectF extent = m_viewFromImage.mapRect(object.extent()).adjusted(-4, -4, 4, 4);
        if (m_style.shows(object.row) && (!m_isCrowded || extent.intersects(m_viewport)))
            objects.push_back(&object);
    }
    const auto matching = std::ranges::stable_partition(
        objects, [this](const SceneObject* object) { return !m_style.isMatching(object->row); });

    for (const auto& [region, outline] : m_style.layers.testFlag(Layer::ClassMasks)
                                             ? std::span(m_scene.regions)
                                             : std::span<const SceneRegion>())
        fillRings(outline, false, {classColour(region.category), 0, m_style.selection ? dimmedOpacity : 1},
                  region.category < 0 ? 0.45 : 0.2, false);
    for (const auto& [layer, paint] : {std::pair(Layer::Masks, &OverlayPainter::paintMask),
                                       {Layer::Boxes, &OverlayPainter::paintBox},
                                       {Layer::Keypoints, &OverlayPainter::paintKeypoints}}) {
        for (const SceneObject* object :
             m_style.layers.testFlag(layer) ? std::span(objects) : std::span<const SceneObject*>())
            (this->*paint)(*object, strokeFor(*object));
    }
    m_painter.setRenderHint(QPainter::Antialiasing);
    paintLabels({matching.begin(), matching.end()}, false);
    m_painter.restore();
}

void OverlayPainter::paintHighlight(Row row)
{
    const SceneObject* object = m_scene.object(row);
    if (!object || row >= m_style.snapshot.objectCount())
        return;
    m_painter.save();
    m_painter.setClipRect(m_viewport);
    m_painter.setRenderHint(QPainter::Antialiasing);
    if (m_style.layers.testFlag(Layer::Masks))
        paintMask(*object, {classColour(object->category), 1, 0.6});
    paintBox(*object, {Qt::white, 4});
    paintBox(*object, {classColour(object->category), 1.9});
    if (m_style.layers.testFlag(Layer::Keypoints))
        paintKeypoints(*object, {classColour(object->category), 2});
    paintLabels({object}, true);
    m_painter.restore();
}

Row objectAt(const Scene& scene, QPointF point, double reach, const OverlayStyle& style)
{
    Row best = noRow;
    double bestArea = std::numeric_limits<double>::infinity();
    for (const SceneObject& object : scene.objects) {
        const QRectF extent = object.extent().adjusted(-reach, -reach, reach, reach);
        if (const double area = Box::from(extent).area();
            area < bestArea && extent.contains(point) && style.shows(object.row)) {
            best = object.row;
            bestArea = area;
        }
    }
    return best;
}

} // namespace proofsheet

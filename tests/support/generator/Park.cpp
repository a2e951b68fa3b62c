#include "tests/support/generator/Park.h"

#include "model/base/Phrase.h"
#include "model/base/Random.h"
#include "tests/support/generator/Figures.h"

#include <QPainter>

namespace proofsheet::generator {
namespace {

struct Light {
    const char* name;
    QRgb zenith, horizon, hills, grass, sun;
};

constexpr std::array lights{Light{"on a clear day", 0x6fb3ea, 0xd9eefb, 0x8fc0a9, 0x8cc269, 0xfff3c4},
                            Light{"in the morning", 0x9cc4e4, 0xfde9cf, 0xa7c4a0, 0xa3c96f, 0xfffbe6},
                            Light{"at sunset", 0x7a74b8, 0xf9b98a, 0x7e7fa3, 0x6f9c63, 0xffe0a3},
                            Light{"in autumn", 0x8fb8cf, 0xf3e6cf, 0xc2a878, 0xc5b764, 0xfff1d0},
                            Light{"under a pale sky", 0xa9c2d4, 0xeef2f3, 0x93b1b0, 0x79b58a, 0xffffff}};

void paintLandscape(QPainter& painter, QSizeF size, double horizon, const Light& light, Random& random)
{
    QLinearGradient sky(0, 0, 0, horizon);
    sky.setStops({{0, QColor(light.zenith)}, {1, QColor(light.horizon)}});
    painter.fillRect(QRectF({}, size), sky);
    painter.setBrush(QColor(light.sun));
    painter.drawEllipse(QPointF{random.uniform(0.1, 0.9) * size.width(), random.uniform(0.2, 0.7) * horizon},
                        horizon / 8, horizon / 8);
    painter.setBrush(QColor(255, 255, 255, 170));
    for (int cloud = random.between(1, 4); cloud > 0; --cloud) {
        const QPointF at{random.uniform(0, size.width()), random.uniform(0.1, 0.6) * horizon};
        const double unit = random.uniform(0.05, 0.09) * horizon;
        painter.drawPath(disc(at, unit * 1.3)
                         + limb({at + QPointF(-2.2, 0.6) * unit, at + QPointF(2.4, 0.6) * unit}, unit * 1.5));
    }
    for (const int shade : {112, 100}) {
        const double phase = random.uniform(0, 6);
        const double waves = random.uniform(4, 9);
        QPolygonF ridge{{size.width(), horizon + 1}, {0, horizon + 1}};
        for (int step = 0; step <= 64; ++step)
            ridge.append(
                {step * size.width() / 64,
                 horizon * (1 - (shade - 90) * 0.007 * (1.2 + std::sin(phase + waves * step / 64)))});
        painter.setBrush(QColor(light.hills).lighter(shade));
        painter.drawPolygon(ridge);
    }
    QLinearGradient ground(0, horizon, 0, size.height());
    ground.setStops({{0, QColor(light.grass).lighter(108)}, {1, QColor(light.grass).darker(116)}});
    painter.fillRect(QRectF(0, horizon, size.width(), size.height()), ground);
}

std::vector<QPolygonF> outlineOf(const QPainterPath& shape)
{
    std::vector<QPolygonF> polygons;
    for (const QPolygonF& ring : shape.toSubpathPolygons()) {
        const double spacing = std::max(1.5, ring.boundingRect().height() / 30);
        QPolygonF sparse;
        for (const QPointF point : ring) {
            if (sparse.isEmpty() || QLineF(sparse.last(), point).length() >= spacing)
                sparse.append(QPointF((point * 10).toPoint()) / 10);
        }
        const bool isHole = std::ranges::any_of(shape.toSubpathPolygons(), [&](const QPolygonF& other) {
            return other != ring && other.boundingRect().contains(ring.boundingRect());
        });
        if (sparse.size() >= 3 && !isHole)
            polygons.push_back(sparse);
    }
    return polygons;
}

ParkObject place(QPainter& painter, const Figure& figure, const QTransform& imageFromFigure, QSize size)
{
    QPainterPath whole;
    for (const auto& [path, colour] : figure.layers) {
        painter.fillPath(imageFromFigure.map(path), colour);
        whole += imageFromFigure.map(path);
    }
    QPainterPath frame;
    frame.addRect(QRect({}, size));
    ParkObject object{.polygons = outlineOf((whole & frame).simplified())};
    for (const QPointF point : figure.keypoints) {
        const QPointF position = imageFromFigure.map(point).toPoint();
        object.keypoints.push_back(frame.contains(position) ? Keypoint{position, Keypoint::Visible}
                                                            : Keypoint());
    }
    return object;
}

} // namespace

QRectF ParkObject::bounds() const
{
    QRectF all;
    for (const QPolygonF& polygon : polygons)
        all |= polygon.boundingRect();
    return all;
}

Park drawPark(quint64 seed, QSize size)
{
    Random random(seed * 7919 + 13);
    const Light& light = lights[random.next() % lights.size()];
    const double horizon = size.height() * random.uniform(0.42, 0.56);
    Park park{QImage(size, QImage::Format_RGB32)};
    QPainter painter(&park.picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    paintLandscape(painter, size, horizon, light, random);

    struct Cast {
        ParkClass category;
        int most;
        double nearest, farthest, height;
    };
    std::multimap<double, Cast> byDepth;
    for (const Cast& cast : {Cast{Tree, 3, 0.3, 0.03, 2.4},
                             {Car, 1, 0.35, 0.1, 0.85},
                             {Person, 4, 0.92, 0.05, 1},
                             {Dog, 2, 0.9, 0.3, 0.42},
                             {Ball, 1, 0.95, 0.5, 0.16},
                             {Kite, 1, 0.5, 0.2, 0.55},
                             {Bird, 1, 0.5, 0.3, 0.5}}) {
        for (int count = random.between(cast.category == Person ? 1 : 0, cast.most); count > 0; --count)
            byDepth.emplace(random.uniform(cast.farthest, cast.nearest), cast);
    }
    std::vector<double> lanes{0.1, 0.23, 0.37, 0.5, 0.63, 0.77, 0.9};
    random.shuffle(lanes);
    for (const auto& [depth, cast] : byDepth) {
        const bool flies = cast.category == Kite || cast.category == Bird;
        const double scale = size.height() * (0.07 + 0.48 * depth) * cast.height / 100;
        const QPointF foot{
            (lanes[park.objects.size() % lanes.size()] + random.uniform(-0.04, 0.04)) * size.width(),
            flies ? horizon * random.uniform(0.45, 0.7) : horizon + depth * (size.height() - horizon)};
        const Figure figure = drawFigure(cast.category, random);
        const double facing = cast.category != Person && random.chance(0.5) ? -1 : 1;
        painter.setBrush(QColor(20, 50, 30, flies ? 0 : 45));
        painter.drawEllipse(foot,
                            scale
                                * (cast.category == Person ? 22
                                   : cast.category == Car  ? 110
                                                           : 45),
                            scale * 4);
        ParkObject object =
            place(painter, figure, QTransform(scale * facing, 0, 0, scale, foot.x(), foot.y()), size);
        object.category = cast.category;
        object.isCrowd = cast.category == Bird;
        if (!object.polygons.empty())
            park.objects.push_back(std::move(object));
    }
    const auto countOf = [&](ParkClass category) {
        return std::ranges::count(park.objects, category, &ParkObject::category);
    };
    park.caption =
        phrase("%1%2 in a park %3%4.", countOf(Person) == 1 ? "A person" : "People",
               countOf(Dog) > 0 ? " with a dog" : "", light.name, countOf(Kite) > 0 ? ", below a kite" : "");
    return park;
}

QImage photoLike(quint64 seed, QSize size)
{
    QImage picture = drawPark(seed, size).picture;
    Random random(seed);
    for (int y = 0; y < size.height(); ++y) {
        for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(picture.scanLine(y)), size.width())) {
            const int grain = random.between(-14, 14);
            const auto level = [grain](int value) { return std::clamp(value + grain, 0, 255); };
            pixel = qRgb(level(qRed(pixel)), level(qGreen(pixel)), level(qBlue(pixel)));
        }
    }
    return picture;
}

} // namespace proofsheet::generator

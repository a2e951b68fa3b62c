#include "model/geometry/Mask.h"
#include "model/geometry/RunText.h"
#include "tests/support/harness/Suite.h"

#include <QPainterPath>

namespace proofsheet::test {
namespace {

QPolygonF randomPolygon(Random& random)
{
    QPolygonF polygon;
    for (int corner = random.between(3, 8); corner > 0; --corner)
        polygon.append(QPointF{random.between(-60, 360) / 10.0, random.between(-60, 260) / 10.0});
    return polygon;
}

/// pycocotools' rule, step by step on its five times finer grid.
std::vector<bool> walkedPixels(const QPolygonF& polygon, QSize size)
{
    const auto fine = [](QPointF point) {
        return QPoint(int(std::trunc(point.x() * 5 + 0.5)), int(std::trunc(point.y() * 5 + 0.5)));
    };
    std::vector<QPoint> walk;
    for (qsizetype corner = 0; corner < polygon.size(); ++corner) {
        QPoint from = fine(polygon[corner]);
        QPoint to = fine(polygon[(corner + 1) % polygon.size()]);
        const bool isSteep = std::abs(to.y() - from.y()) > std::abs(to.x() - from.x());
        if (isSteep)
            std::tie(from, to) = std::pair(from.transposed(), to.transposed());
        const bool isBackwards = from.x() > to.x();
        if (isBackwards)
            std::swap(from, to);
        const int steps = to.x() - from.x();
        for (int count = 0; count <= steps && steps > 0; ++count) {
            const int step = isBackwards ? steps - count : count;
            const QPoint point(from.x() + step,
                               int(std::trunc(from.y() + double(to.y() - from.y()) / steps * step + 0.5)));
            walk.push_back(isSteep ? point.transposed() : point);
        }
    }
    std::vector<bool> pixels(pixelCount(size) + 1);
    for (size_t step = 1; step < walk.size(); ++step) {
        const int x = std::min(walk[step].x(), walk[step - 1].x());
        const double y = (std::min(walk[step].y(), walk[step - 1].y()) + 0.5) / 5 - 0.5;
        if (walk[step].x() != walk[step - 1].x() && x % 5 == 2 && x / 5 < size.width())
            pixels[x / 5 * size.height() + int(std::ceil(std::clamp<double>(y, 0, size.height())))].flip();
    }
    for (size_t place = 1; place < pixels.size(); ++place)
        pixels[place] = pixels[place] != pixels[place - 1];
    pixels.pop_back();
    return pixels;
}

std::vector<bool> pixelsOf(const Mask& mask)
{
    std::vector<bool> pixels(pixelCount(mask.size()));
    mask.forEachStretch([&](int x, int top, int bottom) {
        std::fill_n(pixels.begin() + x * mask.size().height() + top, bottom - top, true);
    });
    return pixels;
}

} // namespace

class MaskTest : public Suite {
    Q_OBJECT

private slots:
    void spellsRunsAsCocoDoes()
    {
        QCOMPARE(encodeRuns(std::vector<qint64>{6, 2, 2, 2, 4}), "62202");
        QCOMPARE(encodeRuns(std::vector<qint64>{5, 20, 40, 3, 32}), "5d0X1_OH");
        QCOMPARE(decodeRuns("\\1h1"), (std::vector<qint64>{44, 56}));
        QVERIFY(!decodeRuns("62 2"));
        QVERIFY(!Mask::fromRuns({2, 2}, std::vector<qint64>{1, 2}));
    }

    void coversThePixelsOfTheReferenceWalk()
    {
        QVERIFY(holdsForAllSeeds([](Random& random) {
            const QSize size(30, 20);
            const QPolygonF polygon = randomPolygon(random);
            return pixelsOf(Mask::fromPolygons(size, std::span(&polygon, 1))) == walkedPixels(polygon, size)
                       ? QString()
                       : QDebug::toString(polygon);
        }));
    }

    void unitesOutlinesAndEncodesWithoutLoss()
    {
        QVERIFY(holdsForAllSeeds([](Random& random) {
            const QSize size(30, 20);
            const std::array polygons{randomPolygon(random), randomPolygon(random)};
            const Mask one = Mask::fromPolygons(size, std::span(polygons).first(1));
            const Mask other = Mask::fromPolygons(size, std::span(polygons).last(1));
            const Mask both = Mask::fromPolygons(size, polygons);
            if (both.area() != one.area() + other.area() - one.overlap(other))
                return u"the union's area is wrong"_s;
            if (Mask::fromRuns(size, decodeRuns(encodeRuns(both.runs())).value()) != both)
                return u"the runs do not come back"_s;
            QPainterPath outline;
            for (const QPolygonF& ring : both.outline()) {
                outline.addPolygon(ring);
                outline.closeSubpath();
            }
            const std::vector<bool> pixels = pixelsOf(both);
            for (int place = 0; place < std::ssize(pixels); ++place) {
                if (outline.contains(QPoint(place / 20, place % 20) + QPointF(0.5, 0.5)) != pixels[place])
                    return u"the outline misses a pixel"_s;
            }
            return QString();
        }));
    }
};

REGISTER_SUITE(MaskTest)

} // namespace proofsheet::test

#include "MaskTest.moc"

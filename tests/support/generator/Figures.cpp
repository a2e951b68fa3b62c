#include "tests/support/generator/Figures.h"

#include <QtMath>

namespace proofsheet::generator {
namespace {

QPointF towards(double degreesFromDown, double length)
{
    return QPointF(std::sin(qDegreesToRadians(degreesFromDown)), std::cos(qDegreesToRadians(degreesFromDown)))
           * length;
}

Figure person(Random& random)
{
    const QColor skin = skinColour(random);
    const QColor shirt = clothColour(random);
    const QColor trousers = anyOf({0x2f3e5c, 0x44403c, 0x3d5a80, 0x5c4a3a}, random);
    const QPointF head(random.uniform(-1.5, 1.5), -90);
    Figure figure;
    figure.keypoints.resize(17);
    figure.keypoints[0] = head + QPointF(0, 2);
    // The person faces us, so their left is on our right.
    for (const int side : {1, -1}) {
        const double raised = random.chance(0.3) ? random.uniform(70, 130) : random.uniform(12, 35);
        const QPointF shoulder(side * 9, -76);
        const QPointF elbow = shoulder + towards(side * raised, 16);
        const QPointF wrist = elbow + towards(side * (raised + random.uniform(-15, 45)), 15);
        const QPointF hip(side * 5.5, -46);
        const QPointF knee = hip + towards(side * random.uniform(2, 16), 22);
        const QPointF ankle(knee.x() + side * random.uniform(-2, 4), -4);
        figure.add(limb({hip, knee, ankle}, 9), trousers);
        figure.add(limb({ankle + QPointF(0, 2), ankle + QPointF(side * 4, 2)}, 5), 0x26262b);
        figure.add(limb({elbow, wrist}, 5.5), skin);
        figure.add(limb({shoulder, elbow}, 7.5), shirt.darker(108));
        for (int joint = side > 0 ? 1 : 2;
             const QPointF point : {head + QPointF(side * 3, -1), head + QPointF(side * 7, 0), shoulder,
                                    elbow, wrist, hip, knee, ankle})
            figure.keypoints[std::exchange(joint, joint + 2)] = point;
    }
    figure.add(limb({head, {0, -78}}, 5.5), skin.darker(108));
    figure.add(patch({{-11, -80}, {11, -80}, {10, -45}, {-10, -45}}), shirt);
    figure.add(disc(head + QPointF(0, -2), 8.5), anyOf({0x2b2118, 0x6b4423, 0xd8b35a, 0xb9b9b9}, random));
    figure.add(disc(head + QPointF(0, 1), 7.2), skin);
    for (const int eye : {1, 2})
        figure.add(disc(figure.keypoints[eye], 0.9), 0x26262b);
    return figure;
}

Figure dog(Random& random)
{
    const QColor fur = anyOf({0xb07d48, 0x4a3b32, 0xe9dcc3, 0xd39a52}, random);
    Figure figure;
    for (const double x : {-42.0, -30.0, 18.0, 30.0})
        figure.add(limb({{x, -45}, {x + random.uniform(-9, 9), -5}}, 11), fur.darker(115));
    figure.add(limb({{-45, -55}, {-62, -68}, {-66, -84}}, 8), fur);
    figure.add(limb({{-32, -50}, {22, -52}}, 34), fur);
    figure.add(limb({{26, -56}, {42, -80}}, 24), fur);
    figure.add(limb({{44, -80}, {64, -75}}, 16), fur.lighter(110));
    figure.add(limb({{36, -88}, {31, -70}}, 10), fur.darker(140));
    figure.add(disc({70, -77}, 4) + disc({49, -85}, 2.2), 0x1d1d1f);
    return figure;
}

Figure car(Random& random)
{
    const QColor paint = clothColour(random);
    Figure figure;
    figure.add(patch({{-80, -55}, {-55, -98}, {30, -98}, {66, -55}}), paint);
    figure.add(limb({{-92, -40}, {92, -40}}, 44), paint);
    figure.add(patch({{-66, -62}, {-50, -90}, {-16, -90}, {-16, -62}})
                   + patch({{-8, -62}, {-8, -90}, {26, -90}, {50, -62}}),
               0xdcecf5);
    figure.add(disc({104, -46}, 6), 0xfff2b8);
    for (const double x : {-62.0, 62.0}) {
        figure.add(disc({x, -20}, 20), 0x26262b);
        figure.add(disc({x, -20}, 9), 0xc9ccd1);
    }
    return figure;
}

Figure tree(Random& random)
{
    const QColor leaves = anyOf({0x3f7d4e, 0x2f6b52, 0x5c9447, 0xc9803a}, random);
    Figure figure;
    figure.add(patch({{-4.5, 0}, {-3, -50}, {3, -50}, {4.5, 0}}), 0x6a4b35);
    if (random.chance(0.35)) {
        for (const int tier : {0, 1, 2})
            figure.add(patch({{-27.0 + tier * 6, -18.0 - tier * 22},
                              {0, -62.0 - tier * 19},
                              {27.0 - tier * 6, -18.0 - tier * 22}}),
                       QColor(0x2c6149).lighter(100 + tier * 9));
        return figure;
    }
    for (int shade = 92;
         const QPointF centre : {QPointF(15, -52), QPointF(-16, -54), QPointF(9, -72), QPointF(-7, -78)})
        figure.add(disc(centre, random.uniform(17, 22)), leaves.lighter(shade += 6));
    return figure;
}

Figure kite(Random& random)
{
    Figure figure;
    figure.add(limb({{0, -32}, {-12, -20}, {-8, -10}, {-24, 0}}, 5), 0xf7f3ea);
    figure.add(patch({{14, -100}, {34, -68}, {0, -28}, {-18, -78}}), clothColour(random));
    figure.add(patch({{14, -100}, {0, -28}, {-18, -78}}), 0xfdf6e3);
    return figure;
}

Figure ball(Random& random)
{
    Figure figure;
    figure.add(disc({0, -50}, 50), clothColour(random));
    figure.add(disc({0, -50}, 18, 49), 0xfdf6e3);
    return figure;
}

Figure flock(Random& random)
{
    Figure figure;
    for (int bird = 0; bird < 6; ++bird) {
        const QPointF at(bird * 34 - 85, -30 - std::abs(bird - 2) * 12 - random.uniform(0, 18));
        figure.add(limb({at + QPointF(-12, -8), at, at + QPointF(12, -9)}, 5), 0x39414f);
    }
    return figure;
}

} // namespace

QPainterPath disc(QPointF centre, double radius, double height)
{
    QPainterPath path;
    path.addEllipse(centre, radius, height > 0 ? height : radius);
    return path;
}

QPainterPath limb(const QPolygonF& joints, double thickness)
{
    QPainterPath line;
    line.addPolygon(joints);
    QPainterPathStroker stroker;
    stroker.setWidth(thickness);
    stroker.setCapStyle(Qt::RoundCap);
    stroker.setJoinStyle(Qt::RoundJoin);
    return stroker.createStroke(line);
}

QPainterPath patch(const QPolygonF& corners)
{
    QPainterPath path;
    path.addPolygon(corners);
    path.closeSubpath();
    return path;
}

QColor anyOf(std::initializer_list<QRgb> colours, Random& random)
{
    return colours.begin()[random.next() % colours.size()];
}

QColor skinColour(Random& random)
{
    return anyOf({0xf6d3b8, 0xeab78f, 0xc98d62, 0x9a6642, 0x74492f}, random);
}

QColor clothColour(Random& random)
{
    return anyOf({0xe05a47, 0xf2b134, 0x3d7fc4, 0x8e6bbf, 0x2fa39a, 0xee8fa8, 0xf4f1e8}, random);
}

Figure drawFigure(ParkClass category, Random& random)
{
    return std::array{person, dog, car, tree, kite, ball, flock}[category](random);
}

} // namespace proofsheet::generator

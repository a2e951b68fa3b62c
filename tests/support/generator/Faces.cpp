#include "tests/support/generator/Faces.h"

#include "model/base/Phrase.h"
#include "tests/support/generator/Figures.h"

#include <QPainter>

namespace proofsheet::generator {
namespace {

QSet<QString> drawAttributes(Random& person, Random& moment)
{
    QSet<QString> held;
    const auto decide = [&held](const char* name, bool holds) {
        if (holds)
            held.insert(toText(name));
        return holds;
    };
    const bool isMale = decide("Male", person.chance(0.45));
    const bool isYoung = decide("Young", person.chance(0.75));
    const bool isBald = decide("Bald", person.chance(isMale ? 0.2 : 0));
    decide(isYoung ? std::array{"Black_Hair", "Brown_Hair", "Blond_Hair"}[person.next() % 3] : "Gray_Hair",
           !isBald);
    decide(person.chance(0.5) ? "Wavy_Hair" : "Straight_Hair", !isBald);
    decide("Bangs", person.chance(isBald ? 0 : 0.35));
    const bool hasGoatee = decide("Goatee", person.chance(isMale ? 0.3 : 0));
    decide("No_Beard", !decide("Mustache", person.chance(hasGoatee ? 0.7 : 0)) && !hasGoatee);
    decide("Oval_Face", !decide("Chubby", person.chance(0.25)));
    decide("Big_Nose", person.chance(0.3));
    decide("Bushy_Eyebrows", person.chance(isMale ? 0.5 : 0.1));
    const bool smiles = decide("Smiling", moment.chance(0.55));
    decide("Mouth_Slightly_Open", moment.chance(smiles ? 0.6 : 0.1));
    decide("Rosy_Cheeks", moment.chance(smiles ? 0.5 : 0.1));
    decide("Eyeglasses", moment.chance(0.28));
    decide("Wearing_Hat", moment.chance(0.14));
    decide("Wearing_Earrings", moment.chance(isMale ? 0.05 : 0.5));
    decide("Wearing_Lipstick", moment.chance(isMale ? 0 : 0.6));
    decide("Wearing_Necktie", moment.chance(isMale ? 0.35 : 0));
    return held;
}

QPainterPath smile(QPointF from, QPointF to, double upper, double lower)
{
    QPainterPath path(from);
    path.quadTo((from + to) / 2 + QPointF(0, upper), to);
    path.quadTo((from + to) / 2 + QPointF(0, lower), from);
    return path;
}

void paintFeatures(QPainter& painter, const Face& face, const QColor& skin, const QColor& hair)
{
    const auto has = [&](const char* name) { return face.attributes.contains(toText(name)); };
    const auto [leftEye, rightEye, nose, leftMouth, rightMouth] = face.landmarks;
    for (const QPointF eye : {leftEye, rightEye}) {
        const double side = eye.x() < nose.x() ? -1 : 1;
        painter.fillPath(disc(eye + QPointF(side * 7, 21), 9, 6),
                         QColor(235, 90, 90, has("Rosy_Cheeks") ? 80 : 0));
        painter.fillPath(disc(eye, 7.5, 4.8), Qt::white);
        painter.fillPath(disc(eye, 3.8), QColor(0x33281f));
        painter.fillPath(
            limb({eye + QPointF(-side * 7, -12), eye + QPointF(side * 2, -14), eye + QPointF(side * 9, -11)},
                 has("Bushy_Eyebrows") ? 4.5 : 2.2),
            hair.darker(125));
        if (has("Eyeglasses"))
            painter.strokePath(disc(eye, 14, 11.5), QPen(QColor(0x2a2d34), 2.4));
    }
    if (has("Eyeglasses"))
        painter.fillPath(limb({leftEye + QPoint(14, -2), rightEye + QPoint(-14, -2)}, 2.4), QColor(0x2a2d34));
    painter.fillPath(disc(nose, has("Big_Nose") ? 8.5 : 5.5, has("Big_Nose") ? 6.5 : 4.5), skin.darker(116));
    const QPointF mouth = QPointF(leftMouth + rightMouth) / 2;
    if (has("Goatee"))
        painter.fillPath(disc(mouth + QPointF(0, 20), 11, 9), hair);
    if (has("Mustache"))
        painter.fillPath(smile(mouth + QPointF(-19, -2), mouth + QPointF(19, -2), -20, -6), hair);
    const double curve = has("Smiling") ? 12 : 0;
    const QPainterPath lips = smile(leftMouth, rightMouth, has("Mouth_Slightly_Open") ? curve / 3 - 2 : curve,
                                    has("Mouth_Slightly_Open") ? curve + 9 : curve);
    painter.fillPath(lips, Qt::white);
    painter.strokePath(lips,
                       QPen(has("Wearing_Lipstick") ? QColor(0xc62f4b) : skin.darker(160),
                            has("Wearing_Lipstick") ? 4 : 2.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

} // namespace

QStringList faceAttributeNames()
{
    return u"5_o_Clock_Shadow Arched_Eyebrows Attractive Bags_Under_Eyes Bald Bangs Big_Lips Big_Nose "
           u"Black_Hair Blond_Hair "
           "Blurry Brown_Hair Bushy_Eyebrows Chubby Double_Chin Eyeglasses Goatee Gray_Hair Heavy_Makeup "
           "High_Cheekbones Male "
           "Mouth_Slightly_Open Mustache Narrow_Eyes No_Beard Oval_Face Pale_Skin Pointy_Nose "
           "Receding_Hairline Rosy_Cheeks "
           "Sideburns Smiling Straight_Hair Wavy_Hair Wearing_Earrings Wearing_Hat Wearing_Lipstick "
           "Wearing_Necklace "
           "Wearing_Necktie Young"_s.split(u' ');
}

Face drawFace(quint64 identity, quint64 seed)
{
    Random person(identity * 104729 + 7);
    Random moment(seed * 15485863 + 3);
    Face face{QImage(178, 218, QImage::Format_RGB32), drawAttributes(person, moment)};
    const auto has = [&](const char* name) { return face.attributes.contains(toText(name)); };
    const int turn = moment.between(-4, 4);
    const int mouth = has("Smiling") ? 19 : 13;
    const int radius = has("Chubby") ? 50 : 44;
    face.landmarks = {{{69 + turn, 111},
                       {108 + turn, 111},
                       {89 + turn * 2, 133},
                       {89 - mouth + turn, 152},
                       {89 + mouth + turn, 152}}};
    face.box = {89 - radius, 62, 2 * radius, 120};
    const QColor skin = skinColour(person);
    const QColor hair(has("Blond_Hair")   ? 0xdcb85e
                      : has("Brown_Hair") ? 0x6e4526
                      : has("Gray_Hair")  ? 0xbdbfc4
                                          : 0x26201d);

    QPainter painter(&face.picture);
    painter.setRenderHint(QPainter::Antialiasing);
    QLinearGradient wall(moment.between(0, 178), 0, moment.between(0, 178), 218);
    const int hue = moment.between(0, 359);
    wall.setStops({{0, QColor::fromHsl(hue, 95, 215)}, {1, QColor::fromHsl((hue + 40) % 360, 85, 170)}});
    painter.fillRect(face.picture.rect(), wall);
    if (!has("Bald"))
        painter.fillPath(
            limb({{89, 98}, {89, has("Male") ? 99.0 : 150.0}}, 2 * radius + (has("Male") ? 8 : 22)), hair);
    for (int curl = 0; has("Wavy_Hair") && curl < 9; ++curl)
        painter.fillPath(
            disc(QPointF(89, 98) + QPointF(-std::cos(curl * 0.39), -std::sin(curl * 0.39)) * (radius + 2),
                 13),
            hair);
    painter.fillPath(disc({89, 238}, 80, 48), clothColour(moment));
    painter.fillPath(limb({{89, 170}, {89, 186}}, 36), skin.darker(114));
    if (has("Wearing_Necktie"))
        painter.fillPath(patch({{82, 202}, {96, 202}, {92, 210}, {96, 218}, {82, 218}, {86, 210}}),
                         QColor(0x27324a));
    for (const int side : {-1, 1}) {
        painter.fillPath(disc(QPointF(89 + side * radius, 122), 7, 11), skin.darker(106));
        if (has("Wearing_Earrings"))
            painter.fillPath(disc(QPointF(89 + side * (radius + 2), 137), 4), QColor(0xf3c744));
    }
    painter.fillPath(disc({89, 121}, radius, 60), skin);
    if (has("Bangs"))
        painter.fillPath(disc({89, 104}, radius + 2, 50) & patch({{0, 0}, {178, 0}, {178, 94}, {0, 90}}),
                         hair);
    paintFeatures(painter, face, skin, hair);
    if (has("Wearing_Hat"))
        painter.fillPath((disc({89, 80}, radius + 8, 52) & patch({{0, 0}, {178, 0}, {178, 80}, {0, 80}}))
                             + limb({{22, 80}, {156, 80}}, 10),
                         clothColour(moment).darker(135));
    return face;
}

} // namespace proofsheet::generator

#include "views/overlay/Colours.h"

#include "model/checks/Check.h"
#include "model/review/Tags.h"

namespace proofsheet {

QColor classColour(qsizetype category)
{
    // Okabe and Ito's colours, which the colour-blind tell apart, then others far from those.
    static constexpr std::array<QRgb, 20> first{
        0xe69f00, 0x56b4e9, 0x00b386, 0xf0e442, 0xcc79a7, 0x1f72d2, 0xe0600d, 0x9466ff, 0x8ae62e, 0xe81e4d,
        0x1fe8e0, 0x9c6b30, 0xf032e6, 0xd9c7ff, 0x3f8a1c, 0xffcfa3, 0x8c9aa8, 0xb5f5cf, 0x8f2d86, 0x9a9a1a};
    if (category < 0)
        return {0xe0, 0xe0, 0xc0};
    if (size_t(category) < first.size())
        return first[category];
    // Steps of the golden angle never return to a hue; the lightness cycles to part close ones.
    constexpr double goldenTurn = 0.381966;
    return QColor::fromHslF(float(std::fmod(double(category) * goldenTurn, 1)), 0.78F,
                            std::array{0.58F, 0.72F, 0.46F}[category % 3])
        .toRgb();
}

QColor severityColour(Severity severity)
{
    return std::array<QRgb, 3>{0x7d8da6, 0xd99a06, 0xe5484d}[size_t(severity)];
}

QColor tagColour(const QString& tag)
{
    return QRgb(tag == keepTag() ? 0x0e8f6f : tag == rejectTag() ? 0xd13b40 : 0x5d6678);
}

QColor textColourOn(const QColor& background)
{
    return 0.299 * background.red() + 0.587 * background.green() + 0.114 * background.blue() > 128
               ? QColor(0x10, 0x12, 0x16)
               : QColor(Qt::white);
}

QColor withAlpha(QColor colour, double alpha)
{
    colour.setAlphaF(float(alpha));
    return colour;
}

QColor mixed(const QColor& from, const QColor& to, double share)
{
    const auto mix = [share](int a, int b) { return int(std::lround(a + (b - a) * share)); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

} // namespace proofsheet

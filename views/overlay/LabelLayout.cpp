#include "views/overlay/LabelLayout.h"

#include "model/base/Phrase.h"

namespace proofsheet {
namespace {

constexpr double labelPadding = 3;

QFont labelFont(QFont font, int pixelSize)
{
    font.setPixelSize(pixelSize);
    font.setWeight(QFont::Medium);
    return font;
}

} // namespace

LabelLayout::LabelLayout(QPainter& painter, const QRectF& area, int pixelSize)
    : m_painter(painter), m_area(area), m_font(labelFont(painter.font(), pixelSize)), m_metrics(m_font)
{}

QString LabelLayout::shortened(const QString& text) const
{
    constexpr qsizetype longest = 32;
    return text.size() > longest ? text.left(longest - 1).simplified() + u'…' : text.simplified();
}

QSizeF LabelLayout::sizeOf(const QString& text) const
{
    return {std::ceil(m_metrics.horizontalAdvance(shortened(text))) + 2 * labelPadding,
            std::ceil(m_metrics.height())};
}

bool LabelLayout::draw(const QString& text, std::initializer_list<QPointF> corners, const QColor& background,
                       const QColor& ink)
{
    const QSizeF size = sizeOf(text);
    for (const QPointF corner : corners) {
        const QRectF rect(
            QPointF(std::round(std::max(m_area.left(), std::min(corner.x(), m_area.right() - size.width()))),
                    std::round(corner.y())),
            size);
        const bool fits = rect.top() >= m_area.top() - 1 && rect.bottom() <= m_area.bottom() + 1;
        if (!fits
            || std::ranges::any_of(m_taken, [&](const QRectF& other) { return other.intersects(rect); }))
            continue;
        m_taken.push_back(rect);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(background);
        m_painter.drawRoundedRect(rect, 2, 2);
        m_painter.setFont(m_font);
        m_painter.setPen(ink);
        m_painter.drawText(rect.topLeft() + QPointF(labelPadding, m_metrics.ascent()), shortened(text));
        return true;
    }
    return false;
}

void LabelLayout::drawChips(const QStringList& texts, int rows)
{
    constexpr double gap = 3;
    const QColor background(0x10, 0x12, 0x16, 200);
    const double height = sizeOf({}).height();
    QPointF at(m_area.left() + gap, m_area.bottom() - gap - height);
    for (qsizetype i = 0; i < texts.size(); ++i) {
        const QString rest = phrase("+%1", texts.size() - i);
        const double reserve = rows == 1 && i + 1 < texts.size() ? sizeOf(rest).width() + gap : 0;
        if (at.x() + sizeOf(texts[i]).width() + reserve > m_area.right() && at.x() > m_area.left() + gap) {
            if (--rows == 0) {
                draw(rest, {at}, background, Qt::white);
                return;
            }
            at = {m_area.left() + gap, at.y() - height - gap};
        }
        draw(texts[i], {at}, background, Qt::white);
        at.rx() += sizeOf(texts[i]).width() + gap;
    }
}

} // namespace proofsheet

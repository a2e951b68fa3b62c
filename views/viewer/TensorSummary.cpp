#include "views/viewer/TensorSummary.h"

#include "model/base/Phrase.h"
#include "views/common/Theme.h"
#include "views/overlay/Colours.h"

#include <QPainter>

namespace proofsheet {

TensorSummary::TensorSummary()
{
    setAccessibleName(u"Tensor"_s);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void TensorSummary::show(QSize size, std::vector<Tensor::ChannelSummary> channels)
{
    m_channels = std::move(channels);
    m_lines = {
        u"float32 tensor of %1 × %2 × %3"_s.arg(m_channels.size()).arg(size.height()).arg(size.width())};
    const auto number = [](double value) {
        return QString::number(value, 'f', std::abs(value) < 100 ? 3 : 1);
    };
    for (const Tensor::ChannelSummary& channel : m_channels)
        m_lines.append(
            phrase("%1 to %2, mean %3", number(channel.least), number(channel.most), number(channel.mean)));
    setAccessibleDescription(m_lines.join(u'\n'));
    setVisible(!m_channels.empty());
    update();
}

void TensorSummary::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const int lineHeight = fontMetrics().height() + 2;
    const auto colourOf = [&](size_t channel) {
        return m_channels.size() == 1 ? quietText(palette())
                                      : QColor(std::array<QRgb, 3>{0xe5484d, 0x1fa97a, 0x3e8ef0}[channel]);
    };
    int textWidth = 0;
    for (qsizetype line = 0; line < m_lines.size(); ++line) {
        const QRect area(line == 0 ? 12 : 28, 6 + int(line) * lineHeight, width(), lineHeight);
        painter.setPen(line == 0 ? palette().text().color() : quietText(palette()));
        painter.drawText(area, Qt::AlignVCenter, m_lines[line]);
        textWidth = std::max(textWidth, area.left() + fontMetrics().horizontalAdvance(m_lines[line]));
        if (line > 0)
            painter.fillRect(13, area.center().y() - 3, 8, 8, colourOf(line - 1));
    }

    const QRectF plot(textWidth + 24, 10, std::min(width() - textWidth - 36, 420), height() - 20);
    qint64 tallest = 1;
    for (const Tensor::ChannelSummary& channel : m_channels)
        tallest = std::max(tallest, std::ranges::max(channel.histogram));
    for (size_t channel = 0; channel < m_channels.size() && plot.width() > 40; ++channel) {
        QPolygonF curve{plot.bottomLeft()};
        for (int bin = 0; bin < Tensor::ChannelSummary::bins; ++bin) {
            curve << QPointF(
                plot.left() + plot.width() * (bin + 0.5) / Tensor::ChannelSummary::bins,
                plot.bottom() - plot.height() * double(m_channels[channel].histogram[bin]) / double(tallest));
        }
        painter.setPen(colourOf(channel));
        painter.setBrush(withAlpha(colourOf(channel), 0.18));
        painter.drawPolygon(curve << plot.bottomRight());
    }
}

} // namespace proofsheet

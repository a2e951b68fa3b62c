#include "views/common/Widgets.h"

#include "model/base/Phrase.h"
#include "views/common/Theme.h"

#include <QPainter>
#include <QPixmapCache>

namespace proofsheet {
namespace {

QBoxLayout* box(QBoxLayout::Direction direction, std::initializer_list<LayoutItem> items, QMargins margins,
                int spacing)
{
    auto* layout = new QBoxLayout(direction);
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    for (const LayoutItem& item : items) {
        if (item.widget)
            layout->addWidget(item.widget, item.stretch);
        else if (item.layout)
            layout->addLayout(item.layout, item.stretch);
        else
            layout->addStretch(item.stretch);
    }
    return layout;
}

} // namespace

QLabel* plainLabel(const QString& text, TextRole role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role",
                       toText(std::array{"plain", "quiet", "heading", "title", "error"}[size_t(role)]));
    return label;
}

QLabel* wrappingLabel(const QString& text, TextRole role)
{
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long path must not widen its panel.
    label->setMinimumWidth(1);
    return label;
}

void showText(QLabel* label, const QString& text)
{
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text
                          : phrase("<p style='white-space:%1'>%2</p>", text.size() > 90 ? "pre-wrap" : "pre",
                                   text.toHtmlEscaped());
}

QString withoutMnemonic(QString text)
{
    return printable(text.replace(u'&', u"&&"_s));
}

QToolButton* iconButton(const char* iconName, const QString& name)
{
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setToolTip(name);
    button->setAccessibleName(name);
    return button;
}

QToolButton* textButton(const QString& text)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setProperty("role", u"outlined"_s);
    return button;
}

QToolButton* actionButton(QAction* action)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    return button;
}

QBoxLayout* row(std::initializer_list<LayoutItem> items, QMargins margins, int spacing)
{
    return box(QBoxLayout::LeftToRight, items, margins, spacing);
}
QBoxLayout* column(std::initializer_list<LayoutItem> items, QMargins margins, int spacing)
{
    return box(QBoxLayout::TopToBottom, items, margins, spacing);
}

void clearLayout(QLayout* layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        if (item->layout())
            clearLayout(item->layout());
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
    }
}

QIcon swatch(const QColor& colour)
{
    QPixmap disc;
    if (QPixmapCache::find(colour.name(), &disc))
        return disc;
    disc = QPixmap(32, 32);
    disc.fill(Qt::transparent);
    {
        QPainter painter(&disc);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawEllipse(QPointF(16, 16), 9, 9);
    }
    QPixmapCache::insert(colour.name(), disc);
    return disc;
}

} // namespace proofsheet

#include "views/common/Theme.h"

#include "model/base/Phrase.h"
#include "views/overlay/Colours.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QStyle>
#include <QSvgRenderer>
#include <QToolTip>

namespace proofsheet {
namespace {

QPalette paletteFor(bool isDark)
{
    const QColor window(isDark ? 0x1f2126 : 0xf5f6f8);
    const QColor base(isDark ? 0x15171a : 0xffffff);
    const QColor text(isDark ? 0xe3e5e9 : 0x1d2026);
    const QColor accent(isDark ? 0x5b9cf6 : 0x2468d4);
    const QColor button(isDark ? 0x2c2f36 : 0xffffff);
    QPalette palette(text, button, mixed(window, Qt::white, 0.2), mixed(window, Qt::black, 0.3),
                     mixed(window, text, 0.18), text, Qt::white, base, window);
    for (const auto& [role, colour] : {std::pair(QPalette::Highlight, accent),
                                       {QPalette::HighlightedText, isDark ? base : QColor(Qt::white)},
                                       {QPalette::Link, accent},
                                       {QPalette::LinkVisited, accent},
                                       {QPalette::AlternateBase, mixed(base, text, 0.03)},
                                       {QPalette::PlaceholderText, mixed(base, text, 0.5)},
                                       {QPalette::ToolTipBase, button},
                                       {QPalette::ToolTipText, text}})
        palette.setColor(role, colour);
    for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, mixed(window, text, 0.38));
    return palette;
}

QByteArray resource(const QString& name)
{
    QFile file(u":/"_s + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Takes its colour when it is drawn, so it follows the theme.
class SvgIcon final : public QIconEngine {
public:
    SvgIcon(QString file, QString element) : m_file(std::move(file)), m_element(std::move(element)) {}

    QIconEngine* clone() const override { return new SvgIcon(m_file, m_element); }
    QList<QSize> availableSizes(QIcon::Mode, QIcon::State) override { return {{16, 16}, {32, 32}, {64, 64}}; }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override
    {
        static QHash<QString, std::shared_ptr<QSvgRenderer>> renderers;
        const QString colour =
            QApplication::palette()
                .color(mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::Text)
                .name();
        std::shared_ptr<QSvgRenderer>& renderer = renderers[m_file + colour];
        if (!renderer)
            renderer =
                std::make_shared<QSvgRenderer>(resource(m_file).replace("currentColor", colour.toLatin1()));
        if (m_element.isEmpty())
            return renderer->render(painter, rect);
        // All icons share one 16-unit square; an element is drawn to its own bounds within it.
        const QTransform toRect = QTransform::fromScale(rect.width() / 16.0, rect.height() / 16.0)
                                  * QTransform::fromTranslate(rect.x(), rect.y());
        renderer->render(painter, m_element, toRect.mapRect(renderer->boundsOnElement(m_element)));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

private:
    QString m_file;
    QString m_element;
};

} // namespace

void applyTheme(Theme theme)
{
    static const bool desktopIsDark = QApplication::palette().window().color().lightness()
                                      < QApplication::palette().windowText().color().lightness();
    const QPalette palette = paletteFor(theme == Theme::System ? desktopIsDark : theme == Theme::Dark);
    if (qApp->styleSheet().isEmpty())
        QApplication::setStyle(u"Fusion"_s);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    const QColor window = palette.window().color();
    QString sheet = QString::fromUtf8(resource(u"style.qss"_s));
    for (const auto& [name, colour] : {std::pair("@hairline"_L1, hairline(palette)),
                                       {"@quiet"_L1, quietText(palette)},
                                       {"@error"_L1, QColor(window.lightness() < 128 ? 0xff8a8d : 0xc62a30)},
                                       {"@hover"_L1, mixed(window, palette.text().color(), 0.08)},
                                       {"@chosen"_L1, mixed(window, palette.highlight().color(), 0.2)},
                                       {"@thumb"_L1, mixed(window, palette.text().color(), 0.28)},
                                       {"@notice"_L1, mixed(window, QColor(0xd99a06), 0.16)}})
        sheet.replace(name, colour.name());
    qApp->setStyleSheet(sheet);
}

QColor quietText(const QPalette& palette)
{
    return mixed(palette.window().color(), palette.text().color(), 0.66);
}
QColor hairline(const QPalette& palette)
{
    return mixed(palette.window().color(), palette.text().color(), 0.13);
}

QIcon icon(const char* name)
{
    return QIcon(new SvgIcon(u"icons.svg"_s, toText(name)));
}
QIcon applicationIcon()
{
    return QIcon(new SvgIcon(u"proofsheet.svg"_s, {}));
}

} // namespace proofsheet

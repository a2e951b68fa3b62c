#include "views/filters/FilterPanel.h"

#include "model/review/Tags.h"
#include "views/common/Theme.h"
#include "views/common/Widgets.h"
#include "views/filters/RangeEditor.h"
#include "views/overlay/Colours.h"

#include <QCheckBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace proofsheet {
namespace {

class FacetDelegate final : public QStyledItemDelegate {
public:
    FacetDelegate(FacetModel& facets, QObject* parent) : QStyledItemDelegate(parent), m_facets(facets) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override
    {
        return {100, option.fontMetrics.height() + 8};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const FacetModel::Entry& entry = m_facets.entry(index.row());
        const QPalette palette = option.widget->palette();
        QRect area = option.rect.adjusted(10, 0, -8, 0);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (entry.kind == FacetModel::Entry::Heading) {
            QFont font = option.font;
            font.setWeight(QFont::DemiBold);
            painter->setFont(font);
            painter->setPen(quietText(palette));
            painter->drawText(area.adjusted(0, 0, 0, -1), Qt::AlignLeft | Qt::AlignBottom,
                              entry.text.simplified());
            return painter->restore();
        }
        if (option.state & (QStyle::State_MouseOver | QStyle::State_HasFocus))
            painter->fillRect(option.rect, withAlpha(palette.text().color(), 0.07));
        const Truth state = m_facets.stateOf(entry);
        const qint64 count = m_facets.countOf(entry);
        paintMark(*painter, QRectF(area.left(), area.center().y() - 6, 14, 14), state,
                  colourOf(entry, palette));
        area.setLeft(area.left() + 22);
        painter->setPen(quietText(palette));
        painter->drawText(area, Qt::AlignRight | Qt::AlignVCenter, toText(count));
        area.setRight(area.right() - option.fontMetrics.horizontalAdvance(toText(count)) - 8);
        painter->setPen(count == 0 && state == Truth::Unknown ? palette.placeholderText().color()
                                                              : palette.text().color());
        const QString text = (state == Truth::No ? u"not "_s : QString()) + printable(entry.text);
        painter->drawText(area, Qt::AlignLeft | Qt::AlignVCenter,
                          option.fontMetrics.elidedText(text, Qt::ElideRight, area.width()));
        painter->restore();
    }

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel*, const QStyleOptionViewItem&,
                     const QModelIndex& index) override
    {
        const bool isClick = event->type() == QEvent::MouseButtonRelease
                             && static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton;
        const bool isSpace =
            event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space;
        if (isClick || isSpace)
            m_facets.cycle(index.row());
        return isClick || isSpace || event->type() == QEvent::MouseButtonDblClick;
    }

private:
    static QColor colourOf(const FacetModel::Entry& entry, const QPalette& palette)
    {
        if (entry.kind == FacetModel::Entry::Value && entry.field == "class"_L1)
            return classColour(entry.value);
        return entry.field.endsWith("tag"_L1) && entry.kind == FacetModel::Entry::Value
                   ? tagColour(entry.text)
                   : palette.placeholderText().color();
    }

    static void paintMark(QPainter& painter, const QRectF& box, Truth state, const QColor& colour)
    {
        painter.setPen(QPen(colour, 1.5));
        painter.setBrush(withAlpha(colour, state == Truth::Unknown ? 0.18 : 1));
        painter.drawRoundedRect(box.adjusted(0.75, 0.75, -0.75, -0.75), 3, 3);
        painter.setPen(QPen(textColourOn(colour), 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        if (state != Truth::Unknown)
            painter.drawPolyline((state == Truth::Yes ? QPolygonF{{3.5, 7.2}, {6, 9.7}, {10.5, 4.5}}
                                                      : QPolygonF{{3.8, 7}, {10.2, 7}})
                                     .translated(box.topLeft()));
    }

    FacetModel& m_facets;
};

} // namespace

FilterPanel::FilterPanel(Browser& browser, Appearance& appearance) : m_facets(browser)
{
    auto* search = new QLineEdit;
    search->setPlaceholderText(u"Find a class or attribute"_s);
    search->setAccessibleName(search->placeholderText());
    search->setClearButtonEnabled(true);
    auto* list = new QListView;
    list->setAccessibleName(u"Filters"_s);
    list->setProperty("role", u"panel"_s);
    setFocusProxy(list);
    list->setUniformItemSizes(true);
    list->setMouseTracking(true);
    list->setSelectionMode(QListView::NoSelection);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setItemDelegate(new FacetDelegate(m_facets, list));
    list->setModel(&m_facets);
    auto* hides = new QCheckBox(u"Hide other objects"_s);
    hides->setToolTip(u"Objects that the query does not match are dimmed, or with this hidden (H)"_s);
    setLayout(column({row({search}, {10, 8, 10, 0}),
                      {list, 1},
                      column({plainLabel(u"Ranges"_s, TextRole::Heading), new RangeEditor(browser), hides},
                             {10, 4, 10, 10})},
                     {}, 2));

    connect(search, &QLineEdit::textChanged, &m_facets, &FacetModel::setSearch);
    connect(search, &QLineEdit::returnPressed, this, [this] {
        if (m_facets.rowCount() > 1)
            m_facets.cycle(1);
    });
    connect(&browser, &Browser::datasetChanged, search, [&browser, search, hides] {
        search->clear();
        hides->setVisible(browser.isOpen() && browser.dataset().objects.size() > 0);
    });
    connect(hides, &QCheckBox::clicked, &appearance, [&appearance](bool isOn) {
        appearance.edit([&](Appearance::Values& values) { values.hidesOthers = isOn; });
    });
    connect(&appearance, &Appearance::changed, hides,
            [&appearance, hides] { hides->setChecked(appearance.values().hidesOthers); });
}

} // namespace proofsheet

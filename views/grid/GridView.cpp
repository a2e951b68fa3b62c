#include "views/grid/GridView.h"

#include "model/checks/Findings.h"
#include "views/common/Theme.h"
#include "views/common/Widgets.h"
#include "views/overlay/Colours.h"
#include "views/overlay/LabelLayout.h"

#include <QGuiApplication>
#include <QScrollBar>
#include <QToolTip>
#include <QWheelEvent>

namespace proofsheet {
namespace {

/// Height over width of a typical image, so that cells waste little room.
double usualAspect(const Dataset& dataset)
{
    std::vector<double> aspects;
    for (Row sample = 0; sample < dataset.samples.size(); sample += dataset.samples.size() / 64 + 1) {
        if (const QSize size = dataset.samples.imageSize[sample]; !size.isEmpty())
            aspects.push_back(double(size.height()) / size.width());
    }
    std::ranges::sort(aspects);
    return aspects.empty() ? 0.8 : std::clamp(aspects[aspects.size() / 2], 0.66, 1.3);
}

std::optional<Severity> worstFinding(const Snapshot& snapshot, TileSubject subject)
{
    for (const Findings::GroupPtr& group :
         snapshot.findings ? snapshot.findings->groups() : std::vector<Findings::GroupPtr>()) {

        const bool isMarked = subject.object == noRow
                                  ? std::ranges::binary_search(group->rows.samples, subject.sample)
                                  : std::ranges::binary_search(group->rows.objects, subject.object);
        if (isMarked && !group->check->isAboutWholeClass() && group->check->severity > Severity::Info
            && group->check->id != "image-missing")
            return group->check->severity;
    }
    return std::nullopt;
}

} // namespace

GridView::GridView(Session& session, ItemModel& model, Appearance& appearance, TileCache& tiles)
    : m_session(session), m_model(model), m_appearance(appearance), m_tiles(tiles)
{
    setAccessibleName(model.level() == Field::Sample ? u"Images"_s : u"Objects"_s);
    setFrameShape(NoFrame);
    setSelectionMode(ExtendedSelection);
    setSelectionBehavior(SelectRows);
    setEditTriggers(NoEditTriggers);
    setVerticalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setModel(&model);

    m_repaint.setSingleShot(true);
    m_repaint.setInterval(8);
    connect(&m_repaint, &QTimer::timeout, viewport(), qOverload<>(&QWidget::update));
    connect(&tiles, &TileCache::tilesArrived, this, [this] {
        if (!m_isFullyPainted && !m_repaint.isActive() && isVisible())
            m_repaint.start();
    });
    connect(&appearance, &Appearance::changed, this, &GridView::updateGeometries);
    connect(&session.previewer, &Previewer::changed, this, &GridView::updateGeometries);
    connect(&session.browser, &Browser::shownChanged, this, &GridView::updateGeometries);
}

qint64 GridView::offset() const
{
    return qint64(verticalScrollBar()->value()) * m_scrollUnit;
}

void GridView::setOffset(qint64 offset)
{
    verticalScrollBar()->setValue(int(offset / m_scrollUnit));
}

void GridView::updateGeometries()
{
    const bool hasOwnAspect = m_model.level() == Field::Sample && m_model.shown().fields
                              && !m_session.previewer.preview().isActive();
    const int wanted = m_appearance.values().cellSize * (m_model.level() == Field::Sample ? 10 : 7) / 10;
    const CellLayout layout = CellLayout::fitting(
        viewport()->width(), wanted, hasOwnAspect ? usualAspect(*m_model.shown().snapshot().dataset) : 1,
        wanted < 90 && m_model.level() == Field::Sample ? 0 : fontMetrics().height() + 4);
    // What is being looked at stays where it is while the cells change size.
    const bool currentIsVisible = viewport()->rect().intersects(visualRect(currentIndex()));
    const int kept = currentIsVisible ? currentIndex().row() : m_layout.firstAt(offset());
    const qint64 distance = m_layout.topOf(kept) - offset();
    const bool changes = std::exchange(m_layout, layout) != layout;

    const qint64 range = std::max<qint64>(0, layout.height(m_model.rowCount()) - viewport()->height());
    m_scrollUnit = int(range >> 30) + 1;
    verticalScrollBar()->setRange(0, int((range + m_scrollUnit - 1) / m_scrollUnit));
    verticalScrollBar()->setPageStep(viewport()->height() / m_scrollUnit);
    verticalScrollBar()->setSingleStep(std::max(1, 48 / m_scrollUnit));
    if (changes && offset() > 0)
        setOffset(layout.topOf(kept) - distance);
    m_isFullyPainted = false;
    viewport()->update();
    QAbstractItemView::updateGeometries();
}

void GridView::scrollContentsBy(int, int dy)
{
    m_scrollsUp = dy > 0;
    m_isFullyPainted = false;
    viewport()->update();
}

QRect GridView::visualRect(const QModelIndex& index) const
{
    return index.isValid() ? m_layout.rectOf(index.row(), offset()) : QRect();
}

void GridView::scrollTo(const QModelIndex& index, ScrollHint hint)
{
    if (!index.isValid())
        return;
    const qint64 top = m_layout.topOf(index.row()) - CellLayout::margin;
    const qint64 bottomAligned = top + m_layout.rowHeight() + CellLayout::margin - viewport()->height();
    if (hint == EnsureVisible)
        setOffset(std::min(top, std::max(offset(), bottomAligned)));
    else
        setOffset(hint == PositionAtTop      ? top
                  : hint == PositionAtBottom ? bottomAligned
                                             : (top + bottomAligned) / 2);
}

QModelIndex GridView::indexAt(const QPoint& point) const
{
    const int cell = m_layout.cellAt(point, offset());
    return m_layout.rectOf(cell, offset()).contains(point) ? m_model.index(cell, 0) : QModelIndex();
}

QModelIndex GridView::moveCursor(CursorAction action, Qt::KeyboardModifiers)
{
    const int page = std::max(1, viewport()->height() / m_layout.rowHeight()) * m_layout.columns;
    const int count = m_model.rowCount();
    const QHash<CursorAction, int> steps{
        {MoveLeft, -1},      {MovePrevious, -1},          {MoveRight, 1},
        {MoveNext, 1},       {MoveUp, -m_layout.columns}, {MoveDown, m_layout.columns},
        {MovePageUp, -page}, {MovePageDown, page},        {MoveHome, -count},
        {MoveEnd, count}};
    const int from = currentIndex().row();
    if (action == MoveUp && from < m_layout.columns && from >= 0)
        return currentIndex();
    return m_model.index(std::max(0, std::min(from < 0 ? 0 : from + steps[action], count - 1)), 0);
}

void GridView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QAbstractItemView::currentChanged(current, previous);
    viewport()->update();
}

/// In reading order, like text, and as one range however long it is.
void GridView::setSelection(const QRect& rect, QItemSelectionModel::SelectionFlags flags)
{
    const int last = m_model.rowCount() - 1;
    const bool extends = flags.testFlag(QItemSelectionModel::Current);
    const QModelIndex target = extends ? currentIndex() : indexAt(rect.bottomRight());
    if (!extends && target.isValid())
        m_anchor = target.row();
    const auto [first, end] = std::minmax(
        {std::min(m_anchor, last), state() == DragSelectingState && indexAt(rect.bottomRight()).isValid()
                                       ? indexAt(rect.bottomRight()).row()
                                       : target.row()});
    selectionModel()->select(target.isValid() ? QItemSelection(m_model.index(first, 0), m_model.index(end, 0))
                                              : QItemSelection(),
                             flags);
}

void GridView::wheelEvent(QWheelEvent* event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier))
        return QAbstractItemView::wheelEvent(event);
    m_appearance.edit([&](Appearance::Values& values) {
        values.cellSize = int(std::lround(values.cellSize * std::pow(1.12, event->angleDelta().y() / 120.0)));
    });
}

bool GridView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractItemView::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QModelIndex index = indexAt(help->pos());
    QStringList lines;
    if (index.isValid()) {
        const Snapshot& snapshot = m_model.shown().snapshot();
        const Row sample = m_model.sampleAt(index.row());
        lines.append(snapshot.dataset->samples.name.text(sample));
        for (const Finding* finding :
             snapshot.findings ? snapshot.findings->ofSample(sample) : std::vector<const Finding*>())
            lines.append(phrase("%1: %2", finding->check, finding->message));
    }
    QToolTip::showText(help->globalPos(), plainToolTip(lines.mid(0, 6).join(u'\n')), viewport(),
                       visualRect(index));
    return true;
}

/// The visible cells, then a screen in the direction of travel, then half a screen behind.
void GridView::requestTiles(int first, int past)
{
    m_tiles.setLook({m_layout.picture, devicePixelRatioF(), m_appearance.styleFor(m_session.browser),
                     m_session.previewer.preview()});
    std::vector<TileSubject> wanted;
    const auto add = [&](int from, int step, int count) {
        for (int cell = from; count-- > 0 && cell >= 0 && cell < m_model.rowCount(); cell += step)
            wanted.push_back(subjectAt(cell));
    };
    const int screen = past - first;
    // On a very large screen, more would push the visible tiles out of the cache.
    const int room = std::clamp(int(double(TileCache::tileBytes) / 2
                                    / (4 * double(pixelCount(m_layout.picture * devicePixelRatioF()))))
                                    - screen,
                                0, screen);
    add(first, 1, screen);
    add(m_scrollsUp ? first - 1 : past, m_scrollsUp ? -1 : 1, room);
    add(m_scrollsUp ? past : first - 1, m_scrollsUp ? 1 : -1, room / 2);
    m_tiles.want(wanted);
}

void GridView::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    const int first = m_layout.firstAt(offset());
    const int past =
        std::min(m_model.rowCount(), m_layout.firstAt(offset() + viewport()->height()) + m_layout.columns);
    requestTiles(first, std::max(first, past));
    m_isFullyPainted = true;
    for (int cell = first; cell < past; ++cell)
        paintCell(painter, cell, m_layout.rectOf(cell, offset()));
    if (m_model.rowCount() == 0 && m_model.shown().fields)
        paintEmptyState(painter);
    emit painted();
}

void GridView::paintCell(QPainter& painter, int cell, const QRect& rect)
{
    const QModelIndex index = m_model.index(cell, 0);
    const bool isSelected = selectionModel()->isSelected(index);
    const bool isCurrent = currentIndex().row() == cell;
    const QColor accent = palette().highlight().color();
    if (isSelected || isCurrent) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(isCurrent ? QPen(withAlpha(accent, hasFocus() ? 1 : 0.5), 2) : QPen(Qt::NoPen));
        painter.setBrush(withAlpha(accent, isSelected ? 0.22 : 0));
        painter.drawRoundedRect(QRectF(rect).adjusted(-2, -2, 2, 2), 4, 4);
    }

    const TileSubject subject = subjectAt(cell);
    const QRect picture(rect.topLeft(), m_layout.picture);
    const TileCache::Tile tile = m_tiles.tile(subject);
    m_isFullyPainted = m_isFullyPainted && tile.isCurrent;
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (!isSelected)
        painter.fillRect(picture, palette().alternateBase());
    if (tile.isCurrent)
        painter.drawImage(picture.topLeft(), tile.image);
    else if (!tile.image.isNull())
        painter.drawImage(fitInto(tile.image.rect(), picture).mapRect(QRectF(tile.image.rect())), tile.image);
    paintBadges(painter, subject, picture);
    if (m_layout.captionHeight == 0)
        return;

    const auto [title, detail] = m_model.captionAt(cell);
    QRect line(rect.left() + 3, picture.bottom() + 1, rect.width() - 6, m_layout.captionHeight);
    const QString shownDetail =
        fontMetrics().elidedText(detail.simplified(), Qt::ElideRight, line.width() / 2);
    painter.setFont(font());
    painter.setPen(palette().text().color());
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, shownDetail);
    line.setRight(line.right() - (detail.isEmpty() ? 0 : fontMetrics().horizontalAdvance(shownDetail) + 8));
    painter.setPen(isSelected || subject.object != noRow ? palette().text().color() : quietText(palette()));
    painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter,
                     fontMetrics().elidedText(title.simplified(), Qt::ElideMiddle, line.width()));
}

void GridView::paintBadges(QPainter& painter, TileSubject subject, const QRect& picture) const
{
    const Snapshot& snapshot = m_session.browser.snapshot();
    QStringList tags;
    if (snapshot.tags)
        tags = subject.object == noRow || snapshot.isPrediction(subject.object)
                   ? snapshot.tags->ofSample(subject.sample)
                   : snapshot.tags->ofObject(subject.object);
    const std::optional<Severity> severity = worstFinding(snapshot, subject);
    if (tags.isEmpty() && !severity)
        return;
    if (tags.contains(rejectTag()))
        painter.fillRect(picture, withAlpha(palette().base().color(), 0.55));
    painter.setRenderHint(QPainter::Antialiasing);
    LabelLayout badges(painter, picture, 11);
    QPointF corner = picture.topRight() + QPoint(-3, 4);
    const auto add = [&](const QString& text, const QColor& colour) {
        corner.rx() -= badges.sizeOf(text).width();
        badges.draw(text, {corner}, colour, textColourOn(colour));
        corner.rx() -= 3;
    };
    if (severity)
        add(u"!"_s, severityColour(*severity));
    for (const QString& tag : std::as_const(tags))
        add(tag, tagColour(tag));
}

void GridView::paintEmptyState(QPainter& painter) const
{
    const Browser::Shown& shown = m_model.shown();
    const char* text = "Nothing matches this filter.\nLoosen it, or go back with Alt+Left.";
    if (m_model.level() == Field::Object && !shown.selection->samples.empty())
        text = "These images have no objects to crop.\nSwitch to Images with Ctrl+1.";
    else if (shown.filter.query.isEmpty())
        text = "This dataset has no samples.\nOpen another with Ctrl+O.";
    painter.setPen(quietText(palette()));
    painter.drawText(viewport()->rect(), Qt::AlignCenter, toText(text));
}

} // namespace proofsheet

#include "views/viewer/Viewer.h"

#include "model/files/Path.h"
#include "model/items/Session.h"
#include "views/common/Widgets.h"
#include "views/viewer/DrawStrip.h"
#include "views/viewer/TensorSummary.h"

#include <QFormLayout>
#include <QKeyEvent>
#include <QMenu>
#include <QSlider>
#include <QWidgetAction>

namespace proofsheet {
namespace {

constexpr int draftSide = 640;

struct Transformed {
    ViewedScenePtr viewed;
    std::vector<Tensor::ChannelSummary> summary;
};

Result<Transformed> transformed(const ViewedScene& source, const Transform& transform, const Dataset& dataset,
                                bool isDraft)
{
    Scene scene = source.scene;
    if (isDraft)
        scene.pixels = source.pixelsAtLeast(0);
    const bool makesTensor = transform.pipeline.imageSteps() != transform.pipeline;
    return transformScene(scene, transform, dataset,
                          {.draftSide = isDraft ? draftSide : 0, .wantsTensor = makesTensor && !isDraft})
        .map([&](Scene result) {
            if (!isDraft)
                result.traceOutlines(true);
            std::vector<Tensor::ChannelSummary> summary =
                result.tensor ? result.tensor->summary() : std::vector<Tensor::ChannelSummary>();
            return Transformed{ViewedScene::of(std::move(result)), std::move(summary)};
        });
}

QString sizeCaption(const char* word, QSize size)
{
    return u"%1   %2 × %3"_s.arg(toText(word)).arg(size.width()).arg(size.height());
}

} // namespace

Viewer::Viewer(Session& session, Appearance& appearance)
    : m_session(session),
      m_appearance(appearance),
      m_before(new Canvas(session, appearance)),
      m_after(new Canvas(session, appearance)),
      m_tensor(new TensorSummary),
      m_strip(new DrawStrip(session, appearance)),
      m_title(plainLabel()),
      m_position(plainLabel({}, TextRole::Quiet)),
      m_pointer(plainLabel({}, TextRole::Quiet)),
      m_zoom(plainLabel({}, TextRole::Quiet)),
      m_problem(wrappingLabel({}, TextRole::Error))
{
    m_after->setAccessibleName(u"Transformed image"_s);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_problem->setContentsMargins(12, 6, 12, 6);
    m_zoom->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_zoom->setMinimumWidth(fontMetrics().horizontalAdvance(u"0000%"_s));
    const auto button = [this](const char* iconName, const QString& name, const auto& action) {
        QToolButton* made = iconButton(iconName, name);
        made->setFocusPolicy(Qt::TabFocus);
        connect(made, &QToolButton::clicked, this, action);
        return made;
    };
    QBoxLayout* header = row({button("grid", u"Back to the grid (Esc)"_s, &Viewer::closeRequested),
                              button("left", u"Previous (Left)"_s, [this] { emit stepRequested(-1); }),
                              m_position,
                              button("right", u"Next (Right)"_s, [this] { emit stepRequested(1); }),
                              {m_title, 1},
                              m_pointer,
                              m_zoom,
                              button("fit", u"Fit (0)"_s, [this] { canvas().fit(); }),
                              button("actual", u"Actual size (1)"_s, [this] { canvas().showActualSize(); }),
                              makeLevelsButton()},
                             {6, 3, 6, 3});
    setLayout(column({header, {row({{m_before, 1}, {m_after, 1}}, {}, 1), 1}, m_problem, m_tensor, m_strip},
                     {}, 0));
    setFocusProxy(m_before);
    for (QWidget* part : std::initializer_list<QWidget*>{m_after, m_problem, m_tensor})
        part->hide();

    for (Canvas* canvas : {m_before, m_after}) {
        connect(canvas, &Canvas::pointedAt, m_pointer, &QLabel::setText);
        connect(canvas, &Canvas::viewChanged, this, [this] {
            m_zoom->setText(QString::number(std::lround(this->canvas().zoom() * 100)) + u'%');
        });
    }
    m_rest.setSingleShot(true);
    m_rest.setInterval(90);
    connect(&m_rest, &QTimer::timeout, this, [this] { transform(false); });
    connect(&session.previewer, &Previewer::changed, this, [this] { transform(true); });
    connect(&session.focus, &Focus::sceneChanged, this, &Viewer::showScene);
    connect(&session.focus, &Focus::neighboursChanged, this, &Viewer::expectNeighbours);
    connect(&session.browser, &Browser::snapshotChanged, this, &Viewer::showTitle);
}

QWidget* Viewer::makeLevelsButton()
{
    auto* panel = new QWidget;
    auto* form = new QFormLayout(panel);
    QToolButton* reset = textButton(u"Reset"_s);
    for (const auto& [name, member] : {std::pair(u"Brightness"_s, &Appearance::Values::brightness),
                                       {u"Gamma"_s, &Appearance::Values::gamma}}) {
        auto* slider = new QSlider(Qt::Horizontal);
        slider->setAccessibleName(name);
        slider->setRange(-10, 30);
        slider->setMinimumWidth(180);
        form->addRow(name, slider);
        connect(slider, &QSlider::valueChanged, this, [this, field = member](int step) {
            m_appearance.edit([&](Appearance::Values& values) { values.*field = std::exp2(step / 12.0); });
        });
        connect(reset, &QToolButton::clicked, slider, [slider] { slider->setValue(0); });
    }
    form->addRow(QString(), reset);
    QToolButton* button = iconButton("sun", u"Brightness and gamma"_s);
    auto* menu = new QMenu(button);
    auto* action = new QWidgetAction(menu);
    action->setDefaultWidget(panel);
    menu->addAction(action);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

void Viewer::setPosition(const QString& position)
{
    m_position->setText(position);
}

void Viewer::zoomOnSelectedObject()
{
    m_zoomsOnObject = !m_session.focus.scene() || m_before->scene() != m_session.focus.scene();
    if (m_zoomsOnObject)
        return;
    m_zoomedObject = m_session.focus.selectedObject();
    m_before->zoomOnObject(m_zoomedObject);
    if (m_after->isVisible())
        m_after->zoomOnObject(m_zoomedObject);
}

void Viewer::showEvent(QShowEvent*)
{
    showScene();
}

void Viewer::showTitle()
{
    const Snapshot& snapshot = m_session.browser.snapshot();
    const Row sample = m_session.focus.sample();
    if (sample == noRow)
        return m_title->clear();
    const QStringList tags = snapshot.tags ? snapshot.tags->ofSample(sample) : QStringList();
    m_title->setText(
        (QStringList{printable(path::fileName(snapshot.dataset->samples.name.text(sample)).toString())}
         + tags)
            .join(u"  ·  "));
}

void Viewer::showScene()
{
    m_draft.cancel();
    m_exact.cancel();
    const ViewedScenePtr viewed = m_session.focus.scene();
    // The previous picture stays until the next is there, rather than flash an empty view.
    if (!isVisible() || m_session.focus.sample() == noRow) {
        m_before->setScene(nullptr);
        m_after->setScene(nullptr);
    }
    if (!isVisible() || !viewed)
        return;
    m_before->setScene(viewed);
    expectNeighbours();
    m_zoomedObject = noRow;
    showTitle();
    if (m_zoomsOnObject)
        zoomOnSelectedObject();
    transform(pixelCount(viewed->scene.size) > 2'000'000);
}

void Viewer::expectNeighbours()
{
    if (isVisible() && m_before->scene() && m_before->scene() == m_session.focus.scene())
        m_before->expect(m_session.focus.neighbourScenes(2));
}

void Viewer::transform(bool isDraft)
{
    const ViewedScenePtr source = m_session.focus.scene();
    if (!isVisible() || !source)
        return;
    const Transform preview = m_session.previewer.preview();
    const std::optional<Error> problem =
        source->scene.imageProblem ? source->scene.imageProblem : source->scene.shapeProblem;
    showText(m_problem, problem && m_session.browser.dataset().expectsImages ? problem->text() : QString());
    m_after->setVisible(preview.isActive());
    m_before->setCaption(preview.isActive() ? sizeCaption("Before", source->scene.size) : QString());
    m_exact.cancel();
    if (preview.pipeline.imageSteps() == preview.pipeline)
        m_tensor->hide();
    if (!isDraft || !preview.isActive())
        m_strip->refresh();
    if (!preview.isActive())
        return m_draft.cancel();
    if (isDraft)
        m_rest.start();
    (isDraft ? m_draft : m_exact)
        .start([source, preview, isDraft, dataset = m_session.browser.snapshot().dataset](
                   Progress&) { return transformed(*source, preview, *dataset, isDraft); },
               [this, isDraft](const Result<Transformed>& result) {
                   m_after->setScene(result ? result->viewed : nullptr);
                   if (m_zoomedObject != noRow)
                       m_after->zoomOnObject(m_zoomedObject);
                   m_after->setCaption(result ? sizeCaption("After", result->viewed->scene.size) : QString());
                   if (!result)
                       return showText(m_problem, result.error().text());
                   if (!isDraft) {
                       m_draft.cancel();
                       m_tensor->show(result->viewed->scene.size, result->summary);
                   }
               });
}

void Viewer::stepObject(int step)
{
    std::vector<Row> rows{noRow};
    const OverlayStyle style = m_appearance.styleFor(m_session.browser);
    for (const SceneObject& object : m_session.focus.scene()
                                         ? std::span(m_session.focus.scene()->scene.objects)
                                         : std::span<const SceneObject>()) {
        if (style.shows(object.row))
            rows.push_back(object.row);
    }
    const size_t place = std::ranges::find(rows, m_session.focus.selectedObject()) - rows.begin();
    m_session.focus.selectObject(rows[(place + rows.size() + step) % rows.size()]);
}

void Viewer::keyPressEvent(QKeyEvent* event)
{
    constexpr int allTheWay = 1 << 30;
    switch (event->key()) {
    case Qt::Key_Escape: emit closeRequested(); break;
    case Qt::Key_Left:
    case Qt::Key_PageUp: emit stepRequested(-1); break;
    case Qt::Key_Right:
    case Qt::Key_Space:
    case Qt::Key_PageDown: emit stepRequested(1); break;
    case Qt::Key_Home: emit stepRequested(-allTheWay); break;
    case Qt::Key_End: emit stepRequested(allTheWay); break;
    case Qt::Key_Up: stepObject(-1); break;
    case Qt::Key_Down: stepObject(1); break;
    case Qt::Key_Return:
    case Qt::Key_Enter: zoomOnSelectedObject(); break;
    default: QWidget::keyPressEvent(event);
    }
}

} // namespace proofsheet

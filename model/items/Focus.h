#pragma once

#include "model/items/Browser.h"
#include "model/scene/Scene.h"

namespace proofsheet {

/// A scene at full size, with ever smaller copies of its pixels for drawing it small.
struct ViewedScene {
    Scene scene;
    std::vector<QImage> reductions;

    static std::shared_ptr<const ViewedScene> of(Scene scene);
    /// The smallest copy that is at least this wide.
    const QImage& pixelsAtLeast(double width) const;
};

using ViewedScenePtr = std::shared_ptr<const ViewedScene>;

/// The sample and the object that the user is looking at, shared by the viewer and the inspector.
class Focus : public QObject {
    Q_OBJECT
public:
    explicit Focus(Browser& browser);

    Row sample() const { return m_sample; }
    /// Null until the sample is loaded.
    ViewedScenePtr scene() const { return m_loaded.value(m_sample); }
    /// The neighbours are loaded next, so that stepping to one is instant.
    void setSample(Row sample, std::vector<Row> neighbours = {});

    /// Of the first so many neighbours, those that are loaded.
    std::vector<ViewedScenePtr> neighbourScenes(size_t count) const;

    Row selectedObject() const { return m_selected; }
    Row hoveredObject() const { return m_hovered; }
    void selectObject(Row object);
    void hoverObject(Row object);

signals:
    void sampleChanged();
    void sceneChanged();
    void neighboursChanged();
    void objectChanged();

private:
    void forget();
    void loadNext();

    Browser& m_browser;
    Row m_sample = noRow;
    Row m_selected = noRow;
    Row m_hovered = noRow;
    std::vector<Row> m_neighbours;
    QHash<Row, ViewedScenePtr> m_loaded;
    std::shared_ptr<const Predictions> m_predictions;
    Row m_loading = noRow;
    Job m_job{nullptr, Job::KeepUp};
};

} // namespace proofsheet

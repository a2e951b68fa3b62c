#include "model/items/Focus.h"

#include "model/images/Mat.h"

#include <opencv2/imgproc.hpp>

namespace proofsheet {
namespace {

QImage halved(const QImage& pixels)
{
    const QSize size = QSize(pixels.width() / 2, pixels.height() / 2).expandedTo({1, 1});
    // Qt weighs colours by their opacity. OpenCV does not, but is much faster.
    if (pixels.format() != QImage::Format_RGB32)
        return pixels.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    QImage half(size, pixels.format());
    // Its fast path is for exactly half, so an odd last row or column is left out.
    const cv::Rect even = cvRect({{}, (2 * size).boundedTo(pixels.size())});
    cv::resize(viewOf(pixels)(even), viewOf(half), cvSize(size), 0, 0, cv::INTER_AREA);
    return half;
}

} // namespace

ViewedScenePtr ViewedScene::of(Scene scene)
{
    constexpr int smallestSide = 512;
    ViewedScene viewed{std::move(scene)};
    for (QImage pixels = viewed.scene.pixels; std::max(pixels.width(), pixels.height()) > 2 * smallestSide;) {
        pixels = halved(pixels);
        viewed.reductions.push_back(pixels);
    }
    return shared(std::move(viewed));
}

const QImage& ViewedScene::pixelsAtLeast(double width) const
{
    const auto found = std::find_if(reductions.rbegin(), reductions.rend(),
                                    [&](const QImage& pixels) { return pixels.width() >= width; });
    return found == reductions.rend() ? scene.pixels : *found;
}

Focus::Focus(Browser& browser) : m_browser(browser)
{
    connect(&browser, &Browser::datasetChanged, this, [this] {
        forget();
        setSample(noRow);
    });
    connect(&browser, &Browser::snapshotChanged, this, [this] {
        if (m_predictions == m_browser.snapshot().predictions)
            return;
        forget();
        emit sceneChanged();
        loadNext();
    });
}

void Focus::forget()
{
    m_job.cancel();
    m_loaded.clear();
    m_loading = m_selected = m_hovered = noRow;
    m_predictions = m_browser.snapshot().predictions;
}

void Focus::setSample(Row sample, std::vector<Row> neighbours)
{
    m_neighbours = std::move(neighbours);
    m_loaded.removeIf([&](const auto& entry) {
        return entry.key() != sample && std::ranges::count(m_neighbours, entry.key()) == 0;
    });
    if (std::exchange(m_sample, sample) != sample) {
        m_selected = m_hovered = noRow;
        emit sampleChanged();
        emit sceneChanged();
    }
    loadNext();
}

void Focus::loadNext()
{
    std::vector<Row> wanted{m_sample};
    wanted.insert(wanted.end(), m_neighbours.begin(), m_neighbours.end());
    const auto next = std::ranges::find_if(
        wanted, [this](Row sample) { return sample != noRow && !m_loaded.contains(sample); });
    if (m_loading != noRow || next == wanted.end())
        return;
    m_loading = *next;
    m_job.start([snapshot = m_browser.snapshot(),
                 sample = *next](Progress&) { return ViewedScene::of(loadScene(snapshot, sample)); },
                [this](const ViewedScenePtr& viewed) {
                    m_loaded.insert(std::exchange(m_loading, noRow), viewed);
                    if (viewed->scene.sample == m_sample)
                        emit sceneChanged();
                    else
                        emit neighboursChanged();
                    loadNext();
                });
}

std::vector<ViewedScenePtr> Focus::neighbourScenes(size_t count) const
{
    std::vector<ViewedScenePtr> scenes;
    for (const Row sample : std::span(m_neighbours).first(std::min(count, m_neighbours.size()))) {
        if (sample != m_sample && m_loaded.contains(sample))
            scenes.push_back(m_loaded[sample]);
    }
    return scenes;
}

void Focus::selectObject(Row object)
{
    if (std::exchange(m_selected, object) != object)
        emit objectChanged();
}

void Focus::hoverObject(Row object)
{
    if (std::exchange(m_hovered, object) != object)
        emit objectChanged();
}

} // namespace proofsheet

#include "views/grid/TileCache.h"

#include "model/base/Parallel.h"

namespace proofsheet {

TileCache::TileCache() = default;

TileCache::~TileCache()
{
    want({});
    m_pool.waitForDone();
}

void TileCache::setLook(const TileLook& look)
{
    const std::scoped_lock lock(m_mutex);
    if (look == m_look)
        return;
    const auto identity = [](const Snapshot& snapshot) {
        return std::pair(snapshot.dataset ? snapshot.dataset->images : nullptr, snapshot.predictions);
    };
    if (identity(look.style.snapshot) != identity(m_look.style.snapshot)) {
        ++m_dataNumber;
        m_wanted.clear();
        m_tiles.clear();
        m_scenes.clear();
    }
    m_look = look;
    ++m_lookNumber;
}

void TileCache::want(const std::vector<TileSubject>& subjects)
{
    const std::scoped_lock lock(m_mutex);
    m_wanted.clear();
    for (const TileSubject subject : subjects) {
        const Entry* entry = m_tiles.object(subject);
        if ((!entry || entry->look != m_lookNumber) && m_inProgress.value(subject) != m_lookNumber)
            m_wanted.push_back(subject);
    }
    // This is called while the window paints, which should first finish with a core to itself.
    if (!m_wanted.empty())
        QMetaObject::invokeMethod(this, &TileCache::startWorkers, Qt::QueuedConnection);
}

void TileCache::startWorkers()
{
    const std::scoped_lock lock(m_mutex);
    for (; m_workers < std::min(m_pool.count(), int(m_wanted.size())); ++m_workers)
        m_pool.start([this] { work(); });
}

TileCache::Tile TileCache::tile(TileSubject subject)
{
    const std::scoped_lock lock(m_mutex);
    const Entry* entry = m_tiles.object(subject);
    return entry ? Tile{entry->image, entry->look == m_lookNumber} : Tile();
}

void TileCache::work()
{
    yieldToInterface();
    std::unique_lock lock(m_mutex);
    while (!m_wanted.empty()) {
        const TileSubject subject = m_wanted.front();
        m_wanted.pop_front();
        const TileLook look = m_look;
        const quint64 lookNumber = m_inProgress[subject] = m_lookNumber;
        const quint64 dataNumber = m_dataNumber;
        const std::pair key(subject.sample, decodeSideFor(subject, look));
        ScenePtr scene = m_scenes.contains(key) ? *m_scenes[key] : nullptr;
        const bool isNew = !scene;
        lock.unlock();

        if (isNew)
            scene = shared(loadScene(look.style.snapshot, subject.sample, {.fit = {key.second, key.second}}));
        if (isNew && scene->shapeProblem && scene->shapeProblem->code == Error::Code::SourceChanged)
            m_inbox.post([this, error = *scene->shapeProblem] { emit sourceChanged(error); });
        QImage image = renderTile(*scene, subject.object, look);

        lock.lock();
        if (m_inProgress.value(subject) == lookNumber)
            m_inProgress.remove(subject);
        if (dataNumber != m_dataNumber)
            continue;
        if (isNew)
            m_scenes.insert(key, new ScenePtr(scene), scene->bytes());
        if (const Entry* other = m_tiles.object(subject); !other || other->look < lookNumber) {
            const qsizetype bytes = image.sizeInBytes();
            m_tiles.insert(subject, new Entry{std::move(image), lookNumber}, bytes);
        }
        announce();
    }
    --m_workers;
}

void TileCache::announce()
{
    if (m_isAnnounced.exchange(true))
        return;
    m_inbox.post([this] {
        m_isAnnounced = false;
        emit tilesArrived();
    });
}

} // namespace proofsheet

#pragma once

#include "model/base/Inbox.h"
#include "model/base/Workers.h"
#include "views/overlay/Tile.h"

#include <QCache>

#include <deque>

namespace proofsheet {

/// Finished tiles for the grid to paint, made on workers. Painting only ever reads memory.
///
/// Decoded scenes are kept too, so a new filter, layer or transform redraws without decoding.
class TileCache : public QObject {
    Q_OBJECT
public:
    static constexpr qsizetype tileBytes = 96 << 20;
    static constexpr qsizetype sceneBytes = 160 << 20;

    TileCache();
    ~TileCache() override;
    Q_DISABLE_COPY_MOVE(TileCache)

    void setLook(const TileLook& look);
    /// Most urgent first. It replaces what was wanted before, which is how scrolling away cancels.
    void want(const std::vector<TileSubject>& subjects);

    struct Tile {
        /// Null when there is none yet.
        QImage image;
        /// False for one in an earlier look, which is better than a gap until its successor is there.
        bool isCurrent = false;
    };
    Tile tile(TileSubject subject);

signals:
    void tilesArrived();
    void sourceChanged(const Error& error);

private:
    struct Entry {
        QImage image;
        quint64 look;
    };

    void startWorkers();
    void work();
    void announce();

    std::mutex m_mutex;
    TileLook m_look;
    /// Rise with each new look, and with each new dataset or set of predictions.
    quint64 m_lookNumber = 0;
    quint64 m_dataNumber = 0;
    std::deque<TileSubject> m_wanted;
    /// With the look that each is being drawn in.
    QHash<TileSubject, quint64> m_inProgress;
    int m_workers = 0;
    std::atomic<bool> m_isAnnounced = false;
    QCache<TileSubject, Entry> m_tiles{tileBytes};
    /// By sample and decoded side.
    QCache<std::pair<Row, int>, ScenePtr> m_scenes{sceneBytes};
    Inbox m_inbox;
    Workers m_pool;
};

} // namespace proofsheet

#include "views/viewer/Lookahead.h"

namespace proofsheet {

void Lookahead::want(std::vector<Backdrop> backdrops)
{
    m_wanted = std::move(backdrops);
    drawNext();
}

void Lookahead::keep(const Backdrop& backdrop, const QImage& picture)
{
    constexpr size_t most = 3;
    if (m_drawn.size() >= most)
        m_drawn.erase(m_drawn.begin());
    m_drawn.emplace_back(backdrop, picture);
}

QImage Lookahead::pictureOf(const Backdrop& backdrop) const
{
    const auto found = std::ranges::find(m_drawn, backdrop, &std::pair<Backdrop, QImage>::first);
    return found == m_drawn.end() ? QImage() : found->second;
}

void Lookahead::drawNext()
{
    QImage spare;
    std::erase_if(m_drawn, [&](const auto& entry) {
        const bool isWanted = std::ranges::count(m_wanted, entry.first) > 0;
        spare = isWanted || !entry.second.isDetached() ? spare : entry.second;
        return !isWanted;
    });
    const auto next =
        std::ranges::find_if(m_wanted, [this](const Backdrop& wanted) { return pictureOf(wanted).isNull(); });
    if (next == m_wanted.end() || m_job.isBusy())
        return;
    m_job.start([backdrop = *next,
                 spare = std::move(spare)](Progress&) mutable { return backdrop.draw(std::move(spare)); },
                [this, backdrop = *next](const QImage& picture) {
                    if (picture.isNull())
                        return;
                    m_drawn.emplace_back(backdrop, picture);
                    drawNext();
                });
}

} // namespace proofsheet

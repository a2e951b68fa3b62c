#pragma once

#include "views/viewer/Backdrop.h"

namespace proofsheet {

/// Backdrops that are drawn before they are asked for, so that a step to the next image only copies one.
class Lookahead {
public:
    /// Most likely first. Any others are dropped.
    void want(std::vector<Backdrop> backdrops);
    /// One that has left the screen, and may be wanted again.
    void keep(const Backdrop& backdrop, const QImage& picture);
    /// Null when it is not there.
    QImage pictureOf(const Backdrop& backdrop) const;

private:
    void drawNext();

    std::vector<Backdrop> m_wanted;
    std::vector<std::pair<Backdrop, QImage>> m_drawn;
    Job m_job;
};

} // namespace proofsheet

#pragma once

#include "views/overlay/OverlayStyle.h"

#include <QObject>

namespace proofsheet {

class Browser;

/// How the user wants pictures shown, wherever they are.
class Appearance : public QObject {
    Q_OBJECT
public:
    static constexpr int smallestCell = 64;
    static constexpr int largestCell = 512;

    struct Values {
        Layers layers = allLayers;
        bool hidesOthers = false;
        int cellSize = 200;
        /// For the viewer: a factor on the levels, and a curve that lifts the dark ones when above 1.
        double brightness = 1;
        double gamma = 1;

        bool operator==(const Values&) const = default;
    };

    const Values& values() const { return m_values; }
    void edit(const std::function<void(Values&)>& change);
    OverlayStyle styleFor(const Browser& browser) const;

signals:
    void changed();

private:
    Values m_values;
};

} // namespace proofsheet

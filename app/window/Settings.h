#pragma once

#include "app/request/Request.h"
#include "model/checks/CheckSettings.h"
#include "views/common/Theme.h"
#include "views/overlay/Appearance.h"

#include <QSettings>

namespace proofsheet {

/// Where the user was in a dataset.
struct Visit {
    Request request;
    int view = 0;
    int item = 0;
};

/// Every key that the window keeps between runs.
class Settings {
public:
    Theme theme() const;
    void setTheme(Theme theme);

    QStringList recentPaths() const;
    void addRecentPath(const QString& path);
    void clearRecentPaths();

    /// Kept for the recent paths only.
    std::optional<Visit> lastVisit(const QString& path) const;
    void setLastVisit(const Visit& visit);

    Appearance::Values appearance() const;
    void setAppearance(const Appearance::Values& values);

    CheckSettings checks() const;
    void setChecks(const CheckSettings& checks);

    struct Layout {
        QByteArray geometry;
        QByteArray splitter;
        bool showsFilters = true;
        bool showsPanels = true;
    };
    Layout layout() const;
    void setLayout(const Layout& layout);

private:
    QSettings m_store;
};

} // namespace proofsheet

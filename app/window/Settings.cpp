#include "app/window/Settings.h"

#include "model/files/UserFiles.h"

namespace proofsheet {
namespace {

QString visitKey(const QString& path)
{
    return u"visits/"_s + fileNameForDataset(path);
}

template <class T>
QVariant storedOptional(const std::optional<T>& value)
{
    return value ? QVariant(*value) : QVariant();
}

template <class T>
std::optional<T> optionalIn(const QVariant& value)
{
    return value.isValid() ? std::optional(value.value<T>()) : std::nullopt;
}

} // namespace

Theme Settings::theme() const
{
    return Theme(std::clamp(m_store.value("theme").toInt(), 0, int(Theme::Dark)));
}

void Settings::setTheme(Theme theme)
{
    m_store.setValue("theme", int(theme));
}

QStringList Settings::recentPaths() const
{
    return m_store.value("recent").toStringList();
}

void Settings::addRecentPath(const QString& path)
{
    constexpr qsizetype mostRecent = 20;
    QStringList paths = recentPaths();
    paths.removeAll(path);
    paths.prepend(path);
    while (paths.size() > mostRecent)
        m_store.remove(visitKey(paths.takeLast()));
    m_store.setValue("recent", paths);
}

void Settings::clearRecentPaths()
{
    m_store.remove("recent");
    m_store.remove("visits");
}

std::optional<Visit> Settings::lastVisit(const QString& path) const
{
    const QVariantMap stored = m_store.value(visitKey(path)).toMap();
    if (stored.isEmpty())
        return std::nullopt;
    const auto at = [&stored](const char* key) { return stored.value(toText(key)); };
    return Visit{
        {.open = {.path = path,
                  .reading = at("reading").toInt(),
                  .imageRoot = at("imageRoot").toString(),
                  .vocOrigin = optionalIn<int>(at("vocOrigin")),
                  .celebaImages = OpenOptions::CelebaImages(std::clamp(at("celebaImages").toInt(), 0, 2)),
                  .switchesExifFrame = at("switchesExifFrame").toBool()},
         .filter = {at("query").toString(), at("sort").toString(), at("descending").toBool(),
                    optionalIn<quint64>(at("shuffle"))},
         .predictions = at("predictions").toString()},
        at("view").toInt(),
        at("item").toInt()};
}

void Settings::setLastVisit(const Visit& visit)
{
    const OpenOptions& open = visit.request.open;
    const Filter& filter = visit.request.filter;
    m_store.setValue(visitKey(open.path), QVariantMap{{u"reading"_s, open.reading},
                                                      {u"imageRoot"_s, open.imageRoot},
                                                      {u"vocOrigin"_s, storedOptional(open.vocOrigin)},
                                                      {u"celebaImages"_s, int(open.celebaImages)},
                                                      {u"switchesExifFrame"_s, open.switchesExifFrame},
                                                      {u"query"_s, filter.query},
                                                      {u"sort"_s, filter.sortField},
                                                      {u"descending"_s, filter.descending},
                                                      {u"shuffle"_s, storedOptional(filter.shuffleSeed)},
                                                      {u"predictions"_s, visit.request.predictions},
                                                      {u"view"_s, visit.view},
                                                      {u"item"_s, visit.item}});
}

Appearance::Values Settings::appearance() const
{
    const Appearance::Values usual;
    return {.layers = Layers::fromInt(m_store.value("view/layers", usual.layers.toInt()).toInt()),
            .hidesOthers = m_store.value("view/hidesOthers").toBool(),
            .cellSize = m_store.value("view/cellSize", usual.cellSize).toInt()};
}

void Settings::setAppearance(const Appearance::Values& values)
{
    m_store.setValue("view/layers", values.layers.toInt());
    m_store.setValue("view/hidesOthers", values.hidesOthers);
    m_store.setValue("view/cellSize", values.cellSize);
}

CheckSettings Settings::checks() const
{
    CheckSettings checks{.muted = m_store.value("checks/muted").toStringList()};
    for (const QString& assignment : m_store.value("checks/thresholds").toStringList())
        std::ignore = checks.setThreshold(assignment);
    return checks;
}

void Settings::setChecks(const CheckSettings& checks)
{
    QStringList assignments;
    for (const auto& [id, threshold] : checks.thresholds.asKeyValueRange())
        assignments.append(phrase("%1=%2", id, exactText(threshold)));
    m_store.setValue("checks/thresholds", assignments);
    m_store.setValue("checks/muted", checks.muted);
}

Settings::Layout Settings::layout() const
{
    return {m_store.value("window/geometry").toByteArray(), m_store.value("window/splitter").toByteArray(),
            m_store.value("window/filters", true).toBool(), m_store.value("window/panels", true).toBool()};
}

void Settings::setLayout(const Layout& layout)
{
    m_store.setValue("window/geometry", layout.geometry);
    m_store.setValue("window/splitter", layout.splitter);
    m_store.setValue("window/filters", layout.showsFilters);
    m_store.setValue("window/panels", layout.showsPanels);
}

} // namespace proofsheet

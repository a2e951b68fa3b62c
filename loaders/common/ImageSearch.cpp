#include "loaders/common/ImageSearch.h"

#include "model/files/Path.h"
#include "model/files/Walk.h"

#include <QRegularExpression>

namespace proofsheet {
namespace {

constexpr Row probes = 12;
constexpr size_t entriesToSample = 4000;

QStringList usualPlaces(const QString& base, const QString& label)
{
    QStringList places;
    if (!label.isEmpty())
        places = {label, u"images/"_s + label, label + u"/images"_s, label + u"/data"_s,
                  u"JPEGImages/"_s + label};
    places += {QString(), u"JPEGImages"_s, u"images"_s, u"data"_s};
    for (QString& place : places)
        place = path::join(base, place);
    return places;
}

bool holdsProbedName(const Source& source, const QString& folder, const ImageQuest& quest)
{
    if (!source.isFolder(folder))
        return false;
    for (Row row = quest.rows.first; row < quest.rows.past; row += quest.rows.size() / probes + 1) {
        if (source.isFile(path::join(folder, quest.names.text(row))))
            return true;
    }
    return false;
}

bool isOffLimits(const QString& within, const QString& label)
{
    static const QRegularExpression masks(
        u"(^|/)(segmentation|panoptic|masks?(/|$)|labels?(/|$)|annotations(/|$))"_s,
        QRegularExpression::CaseInsensitiveOption);
    const QString ownSplit = standardSplit(label);
    const auto namesAnotherSplit = [&](QStringView part) {
        const QString split = standardSplit(part.startsWith(u"WIDER_") ? part.sliced(6) : part);
        return !ownSplit.isEmpty() && !split.isEmpty() && split != ownSplit;
    };
    return masks.match(within).hasMatch()
           || std::ranges::any_of(QStringView(within).split(u'/'), namesAnotherSplit);
}

/// For folders with few of the images or with names that need mending: compares listings by stem.
class ListingSearch {
public:
    ListingSearch(const Source& source, const ImageQuest& quest) : m_source(source), m_quest(quest)
    {
        for (const Row row : quest.rows)
            m_rowOfStem.insert(path::stem(quest.names.text(row)).toString().toCaseFolded(), row);
    }

    QString below(const QString& top, int depth) const
    {
        std::vector<Match> matches;
        for (const WalkedFolder& folder :
             walk(m_source, top, {depth, 2000, [](const QString&) { return entriesToSample; }})) {
            if (isOffLimits(path::relative(folder.path, top), m_quest.label))
                continue;
            if (Match match = matchIn(folder); !match.rows.isEmpty())
                matches.push_back(std::move(match));
        }
        if (matches.empty())
            return {};
        std::ranges::stable_sort(matches, std::greater(), [](const Match& match) {
            return std::pair(match.exact, match.rows.size());
        });
        // Other folders with the same images are copies; those with further images are parts.
        QString common = matches.front().folder;
        for (const Match& match : matches) {
            while (!match.rows.intersects(matches.front().rows) && !path::isInside(match.folder, common))
                common = path::parent(common);
        }
        return common;
    }

private:
    struct Match {
        QString folder;
        QSet<Row> rows;
        qsizetype exact = 0;
    };

    /// Among namesakes, the one whose name has this folder in it.
    Row rowFor(const QString& folder, const QString& file) const
    {
        const QList<Row> namesakes = m_rowOfStem.values(path::stem(file).toString().toCaseFolded());
        const auto own = std::ranges::find_if(namesakes, [&](Row row) {
            return path::fileName(path::parent(m_quest.names.text(row))) == path::fileName(folder);
        });
        return own != namesakes.end() ? *own : namesakes.value(0, noRow);
    }

    Match matchIn(const WalkedFolder& folder) const
    {
        Match match{folder.path};
        for (const FolderEntry& entry : folder.entries) {
            const Row row = rowFor(folder.path, entry.name);
            if (row == noRow || entry.isFolder || !path::isImage(entry.name))
                continue;
            match.rows.insert(row);
            const QString name = m_quest.names.text(row);
            match.exact += path::fileName(name) == entry.name ? 1 : 0;
            if (const QString full = path::join(folder.path, entry.name);
                name.contains(u'/') && full.endsWith(u'/' + name))
                match.folder = full.chopped(name.size() + 1);
        }
        return match;
    }

    const Source& m_source;
    const ImageQuest& m_quest;
    QMultiHash<QString, Row> m_rowOfStem;
};

} // namespace

ImageFolder findImageFolder(const ReadContext& context, const ImageQuest& quest)
{
    const QString& chosen = context.options.imageRoot;
    const QStringList places = chosen.isEmpty() ? quest.candidates + usualPlaces(quest.base, quest.label)
                                                : usualPlaces(chosen, quest.label);
    for (const QString& place : places) {
        if (holdsProbedName(context.source(), place, quest))
            return {place, quest.label};
    }

    std::vector<std::pair<QString, int>> tops{{chosen.isEmpty() ? quest.base : chosen, 4}};
    if (chosen.isEmpty()) {
        if (!context.survey.isSingleFile && !path::isInside(context.survey.path, quest.base))
            tops.emplace_back(context.survey.path, 4);
        const QString above = path::parent(quest.base);
        for (const QString& ancestor : {above, path::parent(above)})
            tops.insert(tops.end(),
                        {{path::join(ancestor, u"images"_s), 1}, {path::join(ancestor, u"JPEGImages"_s), 1}});
    }
    const ListingSearch search(context.source(), quest);
    for (const auto& [top, depth] : tops) {
        if (QString found = search.below(top, depth); !found.isEmpty())
            return {found, quest.label};
    }
    return {{}, quest.label};
}

std::string tidyImageName(std::string_view name)
{
    std::string tidy(name);
    std::ranges::replace(tidy, '\\', '/');
    while (tidy.starts_with("./"))
        tidy.erase(0, 2);
    return tidy;
}

} // namespace proofsheet

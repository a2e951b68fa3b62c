#include "loaders/voc/VocLists.h"

#include "loaders/common/Tokens.h"
#include "model/dataset/Splits.h"
#include "model/files/Path.h"

namespace proofsheet::voc {
namespace {

std::string firstRow(const Source& source, const QString& file)
{
    const std::string head = peekText(source, file, 1024).toStdString();
    const std::vector<std::string_view> rows = splitLines(head);
    return rows.empty() ? std::string() : std::string(rows.front());
}

bool isClassList(const Source& source, const QString& file)
{
    if (!path::stem(file).contains(u'_'))
        return false;
    const std::string row = firstRow(source, file);
    const std::string_view last = std::string_view(row).substr(row.find_last_of(" \t") + 1);
    return last.size() < row.size() && (last == "1" || last == "0" || last == "-1");
}

bool namesXml(std::string_view row)
{
    return row.size() > 4 && equalsIgnoringCase(row.substr(row.size() - 4), ".xml");
}

} // namespace

bool isPairList(const Source& source, const QString& path)
{
    const std::string row = firstRow(source, path);
    return namesXml(row) && row.find_first_of(" \t") != std::string::npos;
}

std::vector<ListFile> listFilesOf(const Survey& survey, const QString& base)
{
    std::vector<ListFile> lists;
    const auto addFolder = [&](const QString& folder, const QString& prefix) {
        for (const QString& file : survey.listing(folder).filesOfType(u"txt")) {
            const QString stem = path::stem(file).toString();
            if (stem != "label_list"_L1)
                lists.push_back({file, isClassList(*survey.source, file) ? QString() : prefix + stem});
        }
    };
    if (const QString imageSets = survey.child(base, u"ImageSets"); !imageSets.isEmpty()) {
        addFolder(imageSets, {});
        const QStringList tasks = survey.listing(imageSets).subfolders;
        for (const QString& task : tasks) {
            const bool isMain = tasks.size() == 1 || task.compare("Main"_L1, Qt::CaseInsensitive) == 0;
            addFolder(path::join(imageSets, task), isMain ? QString() : task.toLower() + u'-');
        }
    }
    for (const QString& file : survey.listing(base).filesOfType(u"txt")) {
        const QString stem = path::stem(file).toString().remove("_list"_L1);
        const bool isSplit = !standardSplit(stem).isEmpty() || stem == "trainval"_L1;
        if (isSplit
            && (lists.empty() || isPairList(*survey.source, file) || path::parent(lists.back().path) == base))
            lists.push_back({file, stem});
    }
    std::ranges::stable_sort(lists, splitPrecedes, &ListFile::split);
    return lists;
}

std::array<std::string_view, 3> idsInRow(std::string_view row)
{
    std::string_view rest = row;
    const std::string_view word = takeWord(rest);
    if (namesXml(row))
        return {stemOf(row), stemOf(trimmed(rest)), stemOf(word)};
    return {row, word, stemOf(word)};
}

StemIndex::StemIndex(const TextColumn& stems) : m_placeOfCode(stems.size())
{
    m_distinct.reserve(stems.size());
    for (const Row place : rowsUpTo(stems.size()))
        m_placeOfCode[m_distinct.codeOf(stems[place])] = place;
}

std::optional<Row> StemIndex::namedIn(std::string_view row) const
{
    // Most rows are a bare stem.
    if (const std::optional<Row> code = m_distinct.find(row))
        return m_placeOfCode[*code];
    for (const std::string_view stem : idsInRow(row)) {
        if (const std::optional<Row> code = m_distinct.find(stem))
            return m_placeOfCode[*code];
    }
    return std::nullopt;
}

QStringList declaredClasses(const Survey& survey, const QString& base)
{
    for (const auto* name : {"label_list.txt", "ImageSets/Main/label_list.txt", "labelmap.txt"}) {
        const Result<TextFile> text = readText(*survey.source, path::join(base, toText(name)));
        if (!text)
            continue;
        const bool isMap = text->path.endsWith("labelmap.txt"_L1);
        QStringList classes;
        for (const std::string_view line : splitLines(text->view())) {
            const std::string_view label = isMap ? line.substr(0, line.find(':')) : line;
            if (!isMap || (!line.starts_with('#') && label != "background"))
                classes.append(toText(label));
        }
        return classes;
    }
    return {};
}

} // namespace proofsheet::voc

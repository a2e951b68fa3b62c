#include "loaders/coco/CocoLayout.h"

#include "loaders/common/Placement.h"
#include "loaders/common/TextFile.h"
#include "loaders/json/Scanner.h"
#include "model/files/Impostor.h"
#include "model/files/Path.h"

#include <QRegularExpression>

namespace proofsheet::coco {
namespace {

constexpr qint64 headBytes = 64 << 10;
/// A folder with more JSON files than this has one for each image.
constexpr qsizetype mostFilesToOpen = 48;

const QStringList& officialPrefixes()
{
    static const QStringList prefixes{u"instances"_s, u"person_keypoints"_s, u"captions"_s, u"image_info"_s,
                                      u"panoptic"_s};
    return prefixes;
}

bool hasTellingName(const QString& file)
{
    static const QRegularExpression pattern(
        u"^(instances|person_keypoints|captions|panoptic|lvis)_|coco|^(_?annotations?|labels|train|valid|val|test)\\.json$"_s,
        QRegularExpression::CaseInsensitiveOption);
    return pattern.match(path::fileName(file).toString()).hasMatch();
}

enum class Content { Dataset, Results, Unreadable, SomethingElse };

Content contentOf(const Source& source, const QString& path)
{
    const Result<FilePtr> opened = source.open(path);
    if (!opened)
        return Content::Unreadable;
    const QByteArray head = peekText(source, path, headBytes);
    const FilePtr file = fileInMemory(**opened, head);
    json::Scanner scanner(*file);
    if (scanner.peek() == '[')
        return head.contains("\"image_id\"") ? Content::Results : Content::SomethingElse;
    if (!scanner.take('{'))
        return Content::Unreadable;
    bool hasCategories = false;
    do {
        const Result<QString> key = scanner.takeKey();
        if (!key)
            return scanner.peek() == '}' ? Content::SomethingElse : Content::Unreadable;
        if (*key == "shapes"_L1 || *key == "imagePath"_L1 || *key == "imageData"_L1)
            return Content::SomethingElse;
        if (scanner.peek() == '[' && (*key == "images"_L1 || *key == "annotations"_L1))
            return Content::Dataset;
        hasCategories = hasCategories || *key == "categories"_L1 || *key == "licenses"_L1;
        if (!scanner.skipValue())
            return hasCategories ? Content::Dataset : Content::Unreadable;
    } while (scanner.take(','));
    return scanner.peek() == '}' ? Content::SomethingElse : Content::Unreadable;
}

QStringList datasetFilesIn(const Survey& survey, const Survey::Folder& folder, QStringList& nearMisses)
{
    const QStringList files = folder.filesOfType(u"json");
    QStringList found;
    for (const QString& file : files) {
        if (files.size() > mostFilesToOpen && !hasTellingName(file))
            continue;
        const Content content = contentOf(*survey.source, file);
        // Claiming a damaged file lets the reader say what is wrong with it, and where.
        if (content == Content::Dataset
            || (content == Content::Unreadable && (survey.isSingleFile || hasTellingName(file)))) {
            found.append(file);
        } else if (content == Content::Results) {
            nearMisses.append(phrase("%1 holds a model's results, with no list of images. Open the ground "
                                     "truth, and load this as its predictions.",
                                     survey.shortName(file)));
        } else if (content == Content::Unreadable) {
            const QString impostor = describeImpostor(peekText(*survey.source, file));
            nearMisses.append(phrase("%1: %2.", survey.shortName(file),
                                     impostor.isEmpty() ? u"this is not valid JSON"_s : impostor));
        }
    }
    return found;
}

} // namespace

QString prefixOf(FileRole::Kind kind)
{
    return officialPrefixes().value(kind, officialPrefixes().first());
}

FileRole roleOf(const Survey& survey, const QString& file)
{
    static const QRegularExpression word(u"[A-Za-z]+\\d*"_s);
    const Placement placement = placementOf(survey, path::parent(file));
    FileRole role{.label = placement.split, .root = placement.root, .base = placement.base};
    // What is left of the name without its kind and its split tells one dataset from another.
    QString rest = path::stem(file).toString();
    for (qsizetype kind = 0; kind < officialPrefixes().size(); ++kind) {
        const QString& prefix = officialPrefixes()[kind];
        if (rest.startsWith(prefix + u'_', Qt::CaseInsensitive)
            || rest.compare(prefix, Qt::CaseInsensitive) == 0) {
            role.kind = FileRole::Kind(kind);
            rest = rest.mid(prefix.size() + 1);
            break;
        }
    }
    const auto hasOwnFolder = [&](const QString& label) {
        return survey.source->isFolder(path::join(role.base, u"images/"_s + label))
               || (role.kind != FileRole::Other && survey.source->isFolder(path::join(role.base, label)));
    };
    if (role.label.isEmpty() && !rest.isEmpty() && hasOwnFolder(rest))
        role.label = std::exchange(rest, {});
    for (const QRegularExpressionMatch& match : word.globalMatch(QString(rest))) {
        if (!standardSplit(match.captured()).isEmpty() && !rest.contains("test-dev"_L1)) {
            role.label = role.label.isEmpty() ? match.captured() : role.label;
            rest.remove(match.capturedStart(), match.capturedLength());
            break;
        }
    }
    if (role.label.isEmpty() && role.kind != FileRole::Other)
        role.label = rest;
    const bool merges = role.kind <= FileRole::ImageInfo;
    role.family = phrase("%1/%2/%3", placement.family, merges ? 0 : int(role.kind), rest);
    return role;
}

Detection detect(const Survey& survey)
{
    Detection detection;
    std::vector<std::pair<QString, FileRole>> files;
    for (const Survey::Folder& folder : survey.folders) {
        for (const QString& file : datasetFilesIn(survey, folder, detection.nearMisses))
            files.emplace_back(file, roleOf(survey, file));
    }
    QStringList families;
    for (const auto& [file, role] : files) {
        if (!families.contains(role.family)) {
            families.append(role.family);
            detection.readings.push_back({role.root, {}, Reading::Doubtful});
        }
    }
    std::ranges::stable_sort(files, [](const auto& a, const auto& b) {
        return a.second.label != b.second.label ? splitPrecedes(a.second.label, b.second.label)
                                                : a.second.kind < b.second.kind;
    });
    for (const auto& [file, role] : files) {
        Reading& reading = detection.readings[families.indexOf(role.family)];
        reading.paths.append(file);
        if (!soundsLikePredictions(survey, file) && !path::fileName(file).contains(u"_info"))
            reading.confidence = Reading::Certain;
    }
    // The official instances come before the panoptic and stuff files beside them.
    std::ranges::stable_partition(detection.readings, [&](const Reading& reading) {
        return roleOf(survey, reading.paths.first()).kind == FileRole::Instances;
    });
    return detection;
}

} // namespace proofsheet::coco

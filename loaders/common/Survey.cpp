#include "loaders/common/Survey.h"

#include "model/files/NameSort.h"
#include "model/files/Path.h"
#include "model/files/Walk.h"

#include <QRegularExpression>

namespace proofsheet {
namespace {

constexpr int surveyDepth = 5;
constexpr size_t mostSurveyedFolders = 5000;
constexpr size_t glimpse = 256;

/// Listing 200,000 images takes longer than reading their annotations, so the folders that a
/// standard layout keeps for images alone get only a glimpse.
bool holdsOnlyImages(const Source& source, const QString& folder)
{
    static const QRegularExpression always(
        u"/(img_align_celeba\\w*|img_celeba|Segmentation(Class|Object)\\w*)$"_s);
    static const QRegularExpression besideAnnotations(
        u"^(.*?)(/images)?/(JPEGImages|images|(train|val|test|unlabeled)\\d{4})$"_s);
    if (always.match(folder).hasMatch())
        return true;
    const QRegularExpressionMatch match = besideAnnotations.match(folder);
    return match.hasMatch()
           && (source.isFolder(match.captured(1) + "/annotations"_L1)
               || source.isFolder(match.captured(1) + "/Annotations"_L1));
}

Survey::Folder sorted(const QString& folderPath, const FileStamp& stamp, std::vector<FolderEntry> entries)
{
    Survey::Folder folder{folderPath, stamp};
    for (FolderEntry& entry : entries) {
        if (entry.isFolder) {
            folder.subfolders.append(std::move(entry.name));
        } else if (!folder.soleType.isEmpty() && path::hasExtension(entry.name, folder.soleType)) {
            folder.files.append(std::move(entry.name));
        } else if (path::isImage(entry.name)) {
            folder.images.append(std::move(entry.name));
        } else {
            folder.soleType =
                folder.files.isEmpty() ? entry.name.mid(path::stem(entry.name).size() + 1) : QString();
            folder.files.append(std::move(entry.name));
        }
    }
    sortNames(folder.files);
    sortNames(folder.subfolders);
    return folder;
}

} // namespace

QStringList Survey::Folder::namesOfType(QStringView extension) const
{
    if (!soleType.isEmpty())
        return extension.compare(soleType, Qt::CaseInsensitive) == 0 ? files : QStringList();
    QStringList found;
    std::ranges::copy_if(files, std::back_inserter(found),
                         [&](const QString& name) { return path::hasExtension(name, extension); });
    return found;
}

QStringList Survey::Folder::filesOfType(QStringView extension) const
{
    QStringList found = namesOfType(extension);
    for (QString& name : found)
        name = path::join(path, name);
    return found;
}

Result<Survey> Survey::of(SourcePtr source, const QString& path, bool entersArchives)
{
    const std::optional<FileStamp> stamp = source->stat(path);
    if (!stamp)
        return fail(u"there is no such file or folder"_s, path, Error::Code::Missing);
    Survey survey{std::move(source), path, !stamp->isFolder};
    if (survey.isSingleFile) {
        const QString folder = path::parent(path);
        survey.folders.push_back(sorted(folder, survey.source->stat(folder).value_or(FileStamp{}),
                                        {{path::fileName(path).toString()}}));
        survey.folders.back().isComplete = false;
        return survey;
    }
    if (const auto readable = survey.source->list(path, 1); !readable)
        return fail(readable.error());
    const auto entriesOf = [&](const QString& folder) {
        if (folder != path && !entersArchives && path::hasExtension(folder, u"zip"))
            return size_t(0);
        return folder != path && holdsOnlyImages(*survey.source, folder) ? glimpse : Source::everything;
    };
    for (WalkedFolder& walked : walk(*survey.source, path, {surveyDepth, mostSurveyedFolders, entriesOf})) {
        if (walked.problem)
            survey.problems.append(phrase("%1: %2.", survey.shortName(walked.path), walked.problem->message));
        const bool isUnopened = walked.entries.empty() && path::hasExtension(walked.path, u"zip");
        const bool isComplete = walked.entries.size() != glimpse && !isUnopened;
        survey.passedOverArchives = survey.passedOverArchives || (isUnopened && !entersArchives);
        survey.folders.push_back(sorted(walked.path, walked.stamp, std::move(walked.entries)));
        survey.folders.back().isComplete = isComplete;
    }
    return survey;
}

const Survey::Folder* Survey::find(const QString& folder) const
{
    const auto found = std::ranges::find(folders, folder, &Folder::path);
    return found == folders.end() ? nullptr : &*found;
}

Survey::Folder Survey::listing(const QString& folder) const
{
    if (const Folder* known = find(folder); known && known->isComplete)
        return *known;
    auto entries = source->list(folder, Source::everything);
    return sorted(folder, source->stat(folder).value_or(FileStamp{}),
                  entries ? std::move(*entries) : std::vector<FolderEntry>());
}

QString Survey::child(const QString& folder, QStringView name) const
{
    if (folder.isEmpty())
        return {};
    if (QString exact = path::join(folder, name.toString()); source->stat(exact))
        return exact;
    const Folder entries = listing(folder);
    for (const QStringList* names : {&entries.subfolders, &entries.files}) {
        for (const QString& entry : *names) {
            if (name.compare(entry, Qt::CaseInsensitive) == 0)
                return path::join(folder, entry);
        }
    }
    return {};
}

QString Survey::shortName(const QString& file) const
{
    const QString name = path::relative(file, isSingleFile ? path::parent(path) : path);
    return name.isEmpty() ? path::fileName(file).toString() : name;
}

} // namespace proofsheet

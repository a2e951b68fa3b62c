#include "loaders/imagefolder/ImageFolderReader.h"

#include "loaders/common/DatasetBuilder.h"
#include "loaders/common/Manifest.h"
#include "model/base/InOrder.h"
#include "model/files/NameSort.h"
#include "model/files/Path.h"
#include "model/files/Walk.h"

namespace proofsheet::imagefolder {
namespace {

/// Which folders have images in them or below them.
class ImageTree {
public:
    explicit ImageTree(const Survey& survey) : m_survey(survey)
    {
        for (const Survey::Folder& folder : survey.folders) {
            for (QString at = folder.path;
                 !folder.images.isEmpty() && path::isInside(at, survey.path) && !m_holders.contains(at);
                 at = path::parent(at))
                m_holders.insert(at);
        }
    }

    bool isEmpty() const { return m_holders.isEmpty(); }
    bool hasOwnImages(const QString& folder) const
    {
        return m_survey.find(folder) && !m_survey.find(folder)->images.isEmpty();
    }

    /// In code-point order, as torchvision numbers classes.
    QStringList branchesOf(const QString& folder) const
    {
        // A glimpse that shows only images is taken at its word, since a full listing can take a second.
        const Survey::Folder* seen = m_survey.find(folder);
        if (seen && !seen->images.isEmpty() && seen->subfolders.isEmpty())
            return {};
        const Survey::Folder listing = m_survey.listing(folder);
        QStringList branches;
        std::ranges::copy_if(listing.subfolders, std::back_inserter(branches), [&](const QString& name) {
            const QString branch = path::join(folder, name);
            // The survey stops after some thousands of folders, and ImageNet-21k has more.
            return m_holders.contains(branch)
                   || (!m_survey.find(branch) && name != "__MACOSX"_L1
                       && !m_survey.listing(branch).images.isEmpty());
        });
        std::ranges::sort(branches, {}, [](const QString& name) { return name.toUtf8(); });
        return branches;
    }

    /// Past folders that only wrap one other.
    QString unwrapped(QString folder) const
    {
        for (QStringList branches; !hasOwnImages(folder) && (branches = branchesOf(folder)).size() == 1;) {
            const QString inner = path::join(folder, branches.first());
            const bool wraps = !branchesOf(inner).empty() || path::hasExtension(folder, u"zip")
                               || branches.first().contains("im"_L1, Qt::CaseInsensitive);
            if (!standardSplit(branches.first()).isEmpty() || !wraps)
                break;
            folder = inner;
        }
        return folder;
    }

private:
    const Survey& m_survey;
    QSet<QString> m_holders;
};

QStringList imagesBelow(const Survey& survey, const QString& folder, bool recursive)
{
    Survey::Folder listing = survey.listing(folder);
    sortNames(listing.images);
    if (!recursive || listing.subfolders.isEmpty())
        return listing.images;
    QStringList images = filesBelow(*survey.source, folder, path::isImage);
    // A folder at a time, as torchvision lists them.
    std::ranges::sort(images, {}, [](QStringView image) {
        const QStringView name = path::fileName(image);
        return std::pair(image.first(std::max<qsizetype>(0, image.size() - name.size() - 1)), name);
    });
    return images;
}

class Reader {
public:
    explicit Reader(const ReadContext& context)
        : m_context(context), m_builder(context), m_tree(context.survey)
    {}

    Dataset read()
    {
        const QString& top = m_context.reading.root;
        QStringList branches = m_context.survey.isSingleFile ? QStringList() : m_tree.branchesOf(top);
        const auto standard = std::ranges::count_if(
            branches, [](const QString& name) { return !standardSplit(name).isEmpty(); });
        // VOC has a class called "train", so one such name among many is no split.
        const bool hasSplits =
            readManifest(m_context.source(), top)["has_splits"_L1].toBool(2 * standard > branches.size());
        std::ranges::stable_sort(branches, splitPrecedes);
        if (hasSplits) {
            for (const QString& split : std::as_const(branches))
                addPart(m_tree.unwrapped(path::join(top, split)), split);
        } else {
            addPart(top, {});
        }
        addLabels();
        return m_builder.finish();
    }

private:
    void addPart(const QString& folder, const QString& label)
    {
        const Survey& survey = m_context.survey;
        const SplitSet split = m_builder.split(label);
        const auto add = [&](const QString& className, const QStringList& images) {
            const QByteArray prefix = className.isEmpty() ? QByteArray() : className.toUtf8() + '/';
            std::string name;
            for (const QString& image : images) {
                name.assign(prefix.begin(), prefix.end()).append(image.toUtf8());
                m_builder.dataset.samples.append({name, noId, {}, split, noRow, m_builder.nextImageFolder()});
            }
            m_runs.emplace_back(className, images.size());
        };
        if (survey.isSingleFile) {
            add({}, survey.folders.front().images);
        } else {
            add({}, imagesBelow(survey, folder, false));
            const QStringList classes = m_tree.branchesOf(folder);
            // It fails only at a cancel, after which the dataset is thrown away.
            std::ignore = parallelInOrder(
                classes.size(), m_context.progress, u"Listing images"_s,
                [&](size_t i) {
                    return imagesBelow(survey, path::join(folder, classes[qsizetype(i)]), true);
                },
                [&](size_t i, const QStringList& images) {
                    add(classes[qsizetype(i)], images);
                    return Result<>();
                });
        }
        m_builder.addImageFolder({folder, label});
    }

    void addLabels()
    {
        QStringList classes;
        for (const auto& [name, count] : m_runs)
            classes.append(name);
        classes.removeAll(QString());
        classes.removeDuplicates();
        if (classes.isEmpty())
            return;
        std::ranges::sort(classes, {}, [](const QString& name) { return name.toUtf8(); });
        QHash<QString, qint32> codeOf;
        for (const QString& name : std::as_const(classes))
            codeOf.insert(name, qint32(codeOf.size()));
        std::vector<qint32> codes;
        for (const auto& [name, count] : m_runs)
            codes.insert(codes.end(), count, codeOf.value(name, missingCode));
        if (const auto loose = std::ranges::count(codes, missingCode); loose > 0)
            m_builder.dataset.notes.append(
                phrase("No label for %1 outside the class folders; torchvision skips them.",
                       counted(loose, "image")));
        m_builder.setLabels(classes, std::move(codes));
    }

    const ReadContext& m_context;
    DatasetBuilder m_builder;
    ImageTree m_tree;
    /// The class and the length of each run of samples.
    std::vector<std::pair<QString, qsizetype>> m_runs;
};

} // namespace

Detection detect(const Survey& survey)
{
    if (survey.isSingleFile)
        return path::isImage(survey.path)
                   ? Detection{{{path::parent(survey.path), {survey.path}, Reading::PlainImages}}}
                   : Detection();
    const ImageTree tree(survey);
    if (tree.isEmpty())
        return {};
    const QString top = tree.unwrapped(survey.path);
    return {{{top, {top}, tree.branchesOf(top).size() > 1 ? Reading::Labels : Reading::PlainImages}}};
}

Result<Dataset> read(const ReadContext& context)
{
    return Reader(context).read();
}

} // namespace proofsheet::imagefolder

#include "model/images/ImageFinder.h"

#include "model/base/Parallel.h"
#include "model/dataset/HashIndex.h"
#include "model/files/Path.h"
#include "model/files/Walk.h"

namespace proofsheet {
namespace {

QString stemKey(const QString& name)
{
    return path::stem(name).toString().toCaseFolded();
}

/// Folders in common, counted from the end, and then whether the file name is the same too.
int likeness(const QString& name, const QString& candidate)
{
    const auto wanted = QStringView(name).split(u'/');
    const auto offered = QStringView(candidate).split(u'/');
    const auto differing =
        std::mismatch(wanted.rbegin() + 1, wanted.rend(), offered.rbegin() + 1, offered.rend());
    return 2 * int(differing.first - wanted.rbegin()) + (wanted.last() == offered.last() ? 1 : 0);
}

/// Whether "a/1.jpg" is being answered with "b/1.jpg" although the folder "a" is there too.
bool namesAnotherFolder(const Source& source, const QString& folder, const QString& name,
                        const QString& found)
{
    const QString named = path::parent(name);
    return !named.isEmpty() && !path::parent(found).isEmpty() && !named.startsWith(u'/')
           && path::fileName(named) != path::fileName(path::parent(found))
           && source.isFolder(path::join(folder, named));
}

/// Each image's path within the folder.
QStringList imagesBelow(const Source& source, const QString& root)
{
    return root.isEmpty() ? QStringList()
                          : filesBelow(source, root, path::isImage, {.depth = 6, .folders = 50'000});
}

/// What a folder holds right now, in a fraction of the memory that the names would take.
struct Census {
    HashIndex paths;
    HashIndex stems;

    static Census of(const Source& source, const QString& root)
    {
        const QStringList images = imagesBelow(source, root);
        return {{size_t(images.size()), [&](Row image) { return qHash(images[image]); }},
                {size_t(images.size()), [&](Row image) { return qHash(stemKey(images[image])); }}};
    }
};

} // namespace

ImageFinder::ImageFinder(SourcePtr source, std::vector<ImageFolder> folders)
    : m_source(std::move(source)), m_folders(std::move(folders)), m_indexes(m_folders.size())
{}

bool ImageFinder::foundAnyFolder() const
{
    return std::ranges::any_of(m_folders, [](const ImageFolder& folder) { return !folder.path.isEmpty(); });
}

QString ImageFinder::expectedPath(const SampleTable& samples, Row sample) const
{
    return path::join(m_folders[samples.imageFolder[sample]].path, samples.name.text(sample));
}

std::optional<QString> ImageFinder::find(const SampleTable& samples, Row sample) const
{
    if (m_folders[samples.imageFolder[sample]].path.isEmpty())
        return std::nullopt;
    if (QString expected = expectedPath(samples, sample); m_source->isFile(expected))
        return expected;
    return lookUp(samples, sample);
}

Result<std::vector<Truth>> ImageFinder::presence(const SampleTable& samples, Progress& progress) const
{
    progress.begin(u"Looking for the images"_s);
    std::vector<Census> censuses(m_folders.size());
    parallelFor(m_folders.size(),
                [&](size_t folder) { censuses[folder] = Census::of(*m_source, m_folders[folder].path); });
    std::vector<Truth> present(samples.size());
    parallelRanges(samples.size(), 4096, [&](size_t begin, size_t end) {
        for (const Row sample : rowsBetween(begin, progress.cancelled() ? begin : end)) {
            const QString name = samples.name.text(sample);
            const Census& census = censuses[samples.imageFolder[sample]];
            // The census knows only files with an image's extension, below the folder.
            const auto mayBeElsewhere = [&] {
                return census.stems.contains(qHash(stemKey(name))) || name.contains(u'/')
                       || !path::isImage(name);
            };
            present[sample] =
                truthOf(census.paths.contains(qHash(name)) || (mayBeElsewhere() && find(samples, sample)));
        }
    });
    if (progress.cancelled())
        return cancellation();
    return present;
}

const ImageFinder::Index& ImageFinder::index(const SampleTable& samples, size_t folder) const
{
    Index& index = m_indexes[folder];
    std::call_once(index.built, [&] {
        for (const QString& name : imagesBelow(*m_source, m_folders[folder].path))
            index.byStem.insert(stemKey(name), name);
        for (const Row sample : rowsUpTo(index.byStem.isEmpty() ? 0 : samples.size())) {
            if (m_folders[samples.imageFolder[sample]].path == m_folders[folder].path)
                index.named.insert(qHash(samples.name.text(sample)));
        }
    });
    return index;
}

std::optional<QString> ImageFinder::lookUp(const SampleTable& samples, Row sample) const
{
    const size_t folder = samples.imageFolder[sample];
    const QString name = samples.name.text(sample);
    const Index& files = index(samples, folder);
    // A name without an extension is all stem, even with a dot in it.
    const QString key = stemKey(path::isImage(name) ? name : name + ".jpg"_L1);
    QString best;
    int bestLikeness = 0;
    for (const QString& candidate : files.byStem.values(key)) {
        const int score = likeness(name, candidate);
        if (score >= bestLikeness)
            best = score > bestLikeness ? candidate : QString();
        bestLikeness = std::max(bestLikeness, score);
    }
    if (best.isEmpty() || (best != name && files.named.contains(qHash(best)))
        || namesAnotherFolder(*m_source, m_folders[folder].path, name, best))
        return std::nullopt;
    return path::join(m_folders[folder].path, best);
}

Result<FilePtr> openImage(const Dataset& dataset, Row sample)
{
    if (dataset.records && dataset.records->embedsImage(sample))
        return dataset.records->embeddedImage(dataset, sample);
    if (const std::optional<QString> found = dataset.images->find(dataset.samples, sample))
        return dataset.source->open(*found);
    return fail(u"the image was not found"_s, dataset.images->expectedPath(dataset.samples, sample),
                Error::Code::Missing);
}

} // namespace proofsheet

#include "model/review/ReviewStore.h"

#include "model/files/UserFiles.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>

namespace proofsheet {

ReviewStore::ReviewStore(const QString& datasetRoot)
    : m_root(datasetRoot), m_path(userDataPath(phrase("reviews/%1.json", fileNameForDataset(datasetRoot))))
{}

Result<ReviewStore::Contents> ReviewStore::load() const
{
    if (!QFile::exists(m_path))
        return Contents{{m_root}};
    // A sound file needs no lock, so tags can be read from a read-only home.
    if (Result<Review> review = readUserFile(m_path).and_then(Review::fromJson))
        return Contents{std::move(*review)};
    return update({});
}

Result<ReviewStore::Contents> ReviewStore::update(const std::function<void(Review&)>& change) const
{
    constexpr int patienceMilliseconds = 20'000;
    QDir().mkpath(QFileInfo(m_path).path());
    QLockFile lock(m_path + ".lock"_L1);
    if (!lock.tryLock(patienceMilliseconds)) {
        return fail(lock.error() == QLockFile::LockFailedError
                        ? u"another Proofsheet keeps it locked"_s
                        : u"it cannot be written; is the disk full, or the folder read-only?"_s,
                    m_path);
    }
    Result<Contents> contents = readLocked();
    if (!contents || !change)
        return contents;
    change(contents->review);
    std::erase_if(contents->review.tags, [](const auto& tag) { return tag.second.empty(); });
    return writeAtomically(m_path, contents->review.toJson()).and_then([&] { return std::move(contents); });
}

Result<ReviewStore::Contents> ReviewStore::readLocked() const
{
    const Result<QByteArray> json = readUserFile(m_path);
    if (!json)
        return json.error().code == Error::Code::Missing ? Result<Contents>(Contents{{m_root}})
                                                         : fail(json.error());
    Result<Review> review = Review::fromJson(*json);
    if (review)
        return Contents{std::move(*review)};
    const QString aside =
        phrase("%1.unreadable-%2", m_path, QDateTime::currentDateTime().toString(u"yyyyMMdd-hhmmss-zzz"));
    if (review.error().code == Error::Code::TooLarge || !QFile::rename(m_path, aside))
        return fail(review.error().message, m_path);
    return Contents{{m_root},
                    phrase("The saved tags could not be read (%1). The file is kept as %2.",
                           review.error().message, aside)};
}

} // namespace proofsheet

#pragma once

#include "model/review/Review.h"

#include <functional>

namespace proofsheet {

/// A dataset's Review in the user's data folder.
///
/// A change is made under a lock to what is on disk at that moment, and written atomically, so
/// neither a second window nor a kill nor a full disk loses a saved tag.
class ReviewStore {
public:
    struct Contents {
        Review review;
        /// Set when an unreadable store was moved aside.
        QString warning;
    };

    explicit ReviewStore(const QString& datasetRoot);

    const QString& path() const { return m_path; }
    Result<Contents> load() const;
    Result<Contents> update(const std::function<void(Review&)>& change) const;

private:
    Result<Contents> readLocked() const;

    QString m_root;
    QString m_path;
};

} // namespace proofsheet

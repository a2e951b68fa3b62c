#pragma once

#include "model/dataset/Dataset.h"
#include "model/review/Review.h"

namespace proofsheet {

inline QString keepTag()
{
    return u"keep"_s;
}
inline QString rejectTag()
{
    return u"reject"_s;
}

/// Gives a tag to some rows, or takes it away.
struct TagChange {
    QString tag;
    bool adds = true;
    MarkedRows rows;

    TagChange inverse() const { return {tag, !adds, rows}; }
};

/// A Review's tags as rows of a dataset.
struct Tags {
    std::map<QString, MarkedRows> rows;
    /// Tags whose image or object is not in the dataset as it is opened now. They stay stored.
    std::vector<std::pair<QString, TagTarget>> unmatched;

    bool operator==(const Tags&) const = default;

    static Tags resolve(const Review& review, const Dataset& dataset);

    /// Keep and reject, then the others in use.
    QStringList names() const;
    const MarkedRows& rowsOf(const QString& tag) const;
    QStringList ofSample(Row sample) const;
    QStringList ofObject(Row object) const;

    /// What `wish` would really change, which makes it undoable. Keep and reject put each other
    /// off, and a tag takes the letter case that it already has.
    std::vector<TagChange> changesFor(TagChange wish) const;
    void apply(const TagChange& change);
};

void storeChange(const TagChange& change, const Dataset& dataset, Review& review);

} // namespace proofsheet

#pragma once

#include "model/base/Result.h"
#include "model/geometry/Box.h"

#include <array>
#include <map>
#include <optional>
#include <set>

namespace proofsheet {

/// An image or one of its objects, named so that it is found again in a reordered file.
struct TagTarget {
    /// Relative to the dataset's root.
    QString image;
    /// An object has its id, or where that is not unique in the image, its class and box.
    QString id;
    QString className;
    std::vector<double> box;
    /// Tells apart objects that are alike in class and box.
    int copy = 0;

    bool isObject() const { return !id.isEmpty() || !className.isEmpty(); }
    QString text() const;

    auto key() const { return std::tie(image, id, className, box, copy); }
    bool operator==(const TagTarget& other) const { return key() == other.key(); }
    bool operator<(const TagTarget& other) const { return key() < other.key(); }
};

/// What the user has stored about one dataset. docs/stored-data.md gives the JSON.
struct Review {
    static constexpr int version = 1;

    QString root;
    std::map<QString, std::set<TagTarget>> tags;
    /// From the name to the query.
    std::map<QString, QString> queries;

    /// Fails with Code::TooLarge for a file of a later version, which is sound and must be left alone.
    static Result<Review> fromJson(const QByteArray& json);
    QByteArray toJson() const;

    /// Adds the other's tags and queries. A query whose name is taken is kept under a numbered name.
    void merge(const Review& other);

    bool operator==(const Review&) const = default;
};

} // namespace proofsheet

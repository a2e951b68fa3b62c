#pragma once

#include "model/dataset/Dataset.h"

namespace proofsheet {

struct Transform;

/// What a pipeline does to the labels, worked out from the boxes alone.
struct LabelCost {
    /// A side below this is too small for a detector's finest grid.
    static constexpr double tinySide = 8;

    /// The worst that applies. Shrunk means that it was not tiny before and is now; Cut, that over
    /// half of it is gone.
    enum Fate : quint8 { Kept, Cut, Shrunk, Removed, Unknown };

    struct Tally {
        std::array<qint64, Unknown> counts{};

        qint64 total() const { return std::reduce(counts.begin(), counts.end()); }
        double share(Fate fate) const { return total() > 0 ? double(counts[fate]) / double(total()) : 0; }
    };
    struct Summary {
        Tally all;
        std::vector<Tally> byClass;

        /// "This pipeline removes 12% of the objects and shrinks 31% of "traffic light" below 8 px."
        QString sentence(const Dataset& dataset) const;
    };

    /// For each of the dataset's objects.
    std::vector<Fate> fates;

    static QStringList fateNames() { return {u"kept"_s, u"cut"_s, u"shrunk"_s, u"removed"_s}; }
    static Result<LabelCost> of(const Dataset& dataset, const Transform& transform, Progress& progress);

    Summary summarise(const Dataset& dataset, std::span<const Row> objects) const;
};

/// "12%", with a decimal where that matters.
QString percent(double share);

} // namespace proofsheet

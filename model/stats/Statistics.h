#pragma once

#include "model/query/Selection.h"
#include "model/stats/ClassCounts.h"
#include "model/stats/Histogram.h"

namespace proofsheet {

/// How a selection is made up. Figures about objects cover the matching ones.
struct Statistics {
    static constexpr int heatMapSide = 24;

    struct Rate {
        QString field;
        qint64 yes = 0;
        /// How many rows have a value.
        qint64 known = 0;

        double rate() const { return known > 0 ? double(yes) / double(known) : 0; }
    };

    qint64 samples = 0;
    qint64 objects = 0;
    QStringList splits;
    std::vector<qint64> samplesBySplit;
    ClassCounts classes;
    std::vector<Rate> rates;
    /// The flags that `correlations` relates, all of samples or all of objects.
    QStringList correlated;
    /// Pearson's r over the rows where both are known, row by row; missingNumber where one is constant.
    std::vector<double> correlations;
    /// Objects per image, box size and aspect, image sizes, and numeric attributes.
    std::vector<Histogram> histograms;
    /// How many box centres fall in each cell of the image, row by row. Empty without boxes.
    std::vector<qint64> heatMap;
};

Statistics computeStatistics(const Selection& selection, const Fields& fields);

} // namespace proofsheet

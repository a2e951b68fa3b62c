#pragma once

#include "model/query/Field.h"

namespace proofsheet {

struct Histogram {
    struct Bin {
        QString label;
        /// The query for the rows in it.
        QString query;
        qint64 count = 0;
    };

    /// For JSON.
    QString key;
    QString title;
    /// Without empty bins at either end.
    std::vector<Bin> bins;
};

/// Bins of `field` from each of the rising `edges` up to the next, with open ones below and above.
/// `label` gets a bin's two edges, either of which may be infinite.
std::vector<Histogram::Bin> binned(const Field& field, std::span<const quint8> marks,
                                   const std::vector<double>& edges,
                                   const std::function<QString(double, double)>& label);

/// About ten round edges across the marked values.
std::vector<double> evenEdges(const Field& field, std::span<const quint8> marks);

/// "8–16", "< 8" or "≥ 512".
QString rangeLabel(double from, double to);

} // namespace proofsheet

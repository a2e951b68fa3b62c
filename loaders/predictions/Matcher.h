#pragma once

#include "loaders/predictions/LoadPredictions.h"

namespace proofsheet::predictions {

/// Finds the truth's sample and class for what a file of predictions calls them, and keeps count
/// of what it cannot find.
class Matcher {
public:
    /// `split` limits the samples; all of them when it is 0.
    Matcher(const Dataset& truth, SplitSet split) : m_truth(truth), m_split(split) {}

    /// By the whole name, else by its stem. Each gives noRow or -1 for no match.
    Row sampleNamed(const QString& name);
    /// By the sample's id; where samples have none, by a stem that spells the id.
    Row sampleWithId(const QString& id);
    qint32 classNamed(const QString& name) const;

    void countUnknownImage(const QString& name) { m_unknownImages.add(name); }
    void countUnknownClass(const QString& name) { m_unknownClasses.add(name); }
    void countUnusable(const QString& place) { m_unusable.add(place); }

    /// Fails if something fitted several samples, or if nothing matched. Else what did not, a sentence each.
    Result<QStringList> outcome(qint64 matched) const;

private:
    struct Misses {
        qint64 count = 0;
        QStringList examples;

        void add(const QString& example);
    };

    Row only(const QList<Row>& candidates, const QString& what);
    void index(QMultiHash<QString, Row>& samples, const std::function<QString(Row)>& keyOf) const;

    const Dataset& m_truth;
    SplitSet m_split;
    QMultiHash<QString, Row> m_byStem;
    QMultiHash<QString, Row> m_byId;
    Misses m_unknownImages;
    Misses m_unknownClasses;
    Misses m_unusable;
    QString m_ambiguity;
};

/// Each fills the objects, the files and the records, and says how it matched.
Result<> readCocoResults(const Dataset& truth, Matcher& matcher, Predictions& into, Progress& progress);
Result<> readYoloResults(const Dataset& truth, Matcher& matcher, Predictions& into, Progress& progress);

} // namespace proofsheet::predictions

#pragma once

#include "model/dataset/Attribute.h"
#include "model/query/Syntax.h"

namespace proofsheet::query {

/// A query as the terms that its outermost "and" joins. Filter controls read their state from it
/// and write their change into it, and leave every other term as it was typed.
class Terms {
public:
    struct Range {
        std::optional<double> least;
        std::optional<double> most;

        bool operator==(const Range&) const = default;
    };

    /// Text that does not parse is one term that no control knows.
    explicit Terms(const QString& text);

    QString text() const;

    /// From `field = a` or `field in (a, b)`.
    QStringList chosen(const QString& field) const;
    /// From `field != a`, one term for each.
    QStringList excluded(const QString& field) const;
    /// From `field` or `not field`.
    Truth flag(const QString& field) const;
    /// From `field >= a` and `field <= b`.
    Range range(const QString& field) const;

    Terms& choose(const QString& field, const QStringList& values);
    Terms& exclude(const QString& field, const QStringList& values);
    Terms& setFlag(const QString& field, Truth state);
    Terms& setRange(const QString& field, Range range);
    /// Adds the terms of another query, unless they are there already.
    Terms& add(const QString& query);

private:
    struct Term {
        QString text;
        Node node;
    };
    using Picker = std::function<bool(const Node&)>;

    const Node* first(const Picker& picks) const;
    /// Puts `replacement` where the first picked term stood, or at the end.
    Terms& replace(const Picker& picks, const QStringList& replacement);

    std::vector<Term> m_terms;
};

} // namespace proofsheet::query

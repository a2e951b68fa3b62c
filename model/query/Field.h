#pragma once

#include "model/dataset/Snapshot.h"

namespace proofsheet {

/// Something that a query can ask about, a view can sort by and a table can show.
struct Field {
    enum Level { Sample, Object };
    enum Kind {
        Flag,
        Number,
        /// One of `values`.
        Choice,
        Text,
        /// Any number of texts, and never missing.
        Set,
    };

    using TextTest = std::function<bool(std::string_view)>;

    QString name;
    Level level = Sample;
    Kind kind = Number;
    Needs needs;
    /// What a Choice or a Set can hold, as far as that is known.
    QStringList values;
    /// A value outside `values` is a mistake, not an empty result.
    bool isClosed = false;
    bool isAttribute = false;

    /// For a Flag (0 or 1), a Number or a Choice (its place in `values`); missingNumber when missing.
    std::function<void(RowRange, double*)> readNumbers;
    /// For a Text; empty when missing. The string is room for texts that are not stored as such.
    std::function<std::string_view(Row, std::string&)> readText;
    /// For a Set: says Yes for the rows that have a text which passes the test.
    std::function<void(const TextTest&, std::span<Truth>)> markHolders;
    std::function<QStringList(Row)> readSet;

    /// A bool, a double, a QString or a QStringList; invalid when missing.
    QVariant value(Row row) const;
};

/// The fields of one snapshot. They keep it alive.
class Fields {
public:
    explicit Fields(Snapshot snapshot);

    const Snapshot& snapshot() const { return *m_snapshot; }
    const std::vector<Field>& all() const { return m_fields; }
    /// Letter case is ignored.
    const Field* find(QStringView name) const;
    QStringList names() const;

private:
    void addAttributes(const std::vector<Attribute>& attributes, Field::Level level);

    std::shared_ptr<const Snapshot> m_snapshot;
    std::vector<Field> m_fields;
};

} // namespace proofsheet

#pragma once

#include "model/items/Browser.h"

#include <QAbstractListModel>

namespace proofsheet {

/// The rows of the filter panel: headings, and under them the values and flags with their counts.
/// It holds no state of its own; a row's state is read from the query and written into it.
class FacetModel : public QAbstractListModel {
    Q_OBJECT
public:
    struct Entry {
        enum Kind { Heading, Value, Flag };

        Kind kind = Heading;
        QString field;
        QString text;
        /// A Value's place among the field's values.
        qsizetype value = 0;

        bool operator==(const Entry&) const = default;
    };

    explicit FacetModel(Browser& browser);

    const Entry& entry(int row) const { return m_entries[row]; }
    /// Yes for wanted, No for ruled out, Unknown for either.
    Truth stateOf(const Entry& entry) const;
    qint64 countOf(const Entry& entry) const;
    /// A class or a split is wanted or not. Flags and tags go on to being ruled out.
    void cycle(int row);
    void setSearch(const QString& text);

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_entries.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    void follow();
    std::vector<Entry> listEntries() const;

    Browser& m_browser;
    QString m_search;
    query::Terms m_terms{QString()};
    std::vector<Entry> m_entries;
    /// The classes by how common they are, fixed when the dataset opens so that rows stay put.
    std::vector<Row> m_classOrder;
};

} // namespace proofsheet

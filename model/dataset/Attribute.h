#pragma once

#include "model/dataset/Dictionary.h"
#include "model/dataset/Row.h"

#include <QStringList>
#include <QVariant>

#include <deque>
#include <map>
#include <string>
#include <variant>

namespace proofsheet {

/// SQL's three truth values, ordered so that "and" is the minimum and "or" the maximum.
enum class Truth : quint8 { No, Unknown, Yes };

constexpr Truth truthOf(bool value)
{
    return value ? Truth::Yes : Truth::No;
}

inline constexpr auto opposite = [](Truth truth) { return Truth(int(Truth::Yes) - int(truth)); };

constexpr double missingNumber = std::numeric_limits<double>::quiet_NaN();
constexpr qint32 missingCode = -1;

/// One typed column of samples or of objects. Only the vector of its kind is filled.
struct Attribute {
    enum class Kind { Flag, Number, Text };

    QString name;
    Kind kind = Kind::Flag;
    std::vector<Truth> flags;
    std::vector<double> numbers;
    /// Places in `dictionary`.
    std::vector<qint32> codes;
    QStringList dictionary;

    /// A bool, a double or a QString; invalid when the value is missing.
    QVariant value(Row row) const;
};

/// Letter case is ignored.
const Attribute* findAttribute(const std::vector<Attribute>& attributes, QStringView name);

/// How a value of Attribute::value() reads in the window and in plain output.
QString displayText(const QVariant& value);

using CellValue = std::variant<bool, double, std::string>;

/// Collects scattered cells, and gives each column the narrowest kind that holds them all.
class AttributeCollector {
public:
    /// Files that invent a key for every record would otherwise fill the memory.
    static constexpr size_t mostColumns = 256;

    void set(std::string_view name, Row row, const CellValue& value);
    /// Adds the cells of `other`, whose row 0 is `firstRow` here.
    void append(const AttributeCollector& other, Row firstRow);
    bool hasDroppedColumns() const { return m_dropped; }
    std::vector<Attribute> finish(size_t rows) const;

private:
    struct Column {
        Attribute::Kind kind = Attribute::Kind::Flag;
        /// In vectors they would be copied, and touch twice the memory, as they grow.
        std::deque<std::pair<Row, double>> numbers;
        std::deque<std::pair<Row, qint32>> codes;
        Dictionary dictionary;
    };

    /// Null past the most columns.
    Column* columnNamed(std::string_view name);
    static Attribute typed(QString name, const Column& column, size_t rows);

    std::deque<Column> m_columns;
    /// Of the columns.
    Dictionary m_names;
    Row m_lastPlace = 0;
    bool m_dropped = false;
};

} // namespace proofsheet

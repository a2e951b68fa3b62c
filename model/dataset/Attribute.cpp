#include "model/dataset/Attribute.h"

#include "model/base/Phrase.h"

#include <QHash>

#include <cmath>

namespace proofsheet {

QVariant Attribute::value(Row row) const
{
    switch (kind) {
    case Kind::Flag: return flags[row] == Truth::Unknown ? QVariant() : QVariant(flags[row] == Truth::Yes);
    case Kind::Number: return std::isnan(numbers[row]) ? QVariant() : QVariant(numbers[row]);
    case Kind::Text: return codes[row] == missingCode ? QVariant() : QVariant(dictionary[codes[row]]);
    }
    return {};
}

const Attribute* findAttribute(const std::vector<Attribute>& attributes, QStringView name)
{
    const auto found = std::ranges::find_if(attributes, [&](const Attribute& attribute) {
        return name.compare(attribute.name, Qt::CaseInsensitive) == 0;
    });
    return found == attributes.end() ? nullptr : &*found;
}

QString displayText(const QVariant& value)
{
    switch (value.typeId()) {
    case QMetaType::Bool: return value.toBool() ? u"yes"_s : u"no"_s;
    case QMetaType::Double: return exactText(value.toDouble());
    case QMetaType::QStringList: return value.toStringList().join(u", ");
    default: return value.toString();
    }
}

AttributeCollector::Column* AttributeCollector::columnNamed(std::string_view name)
{
    // Records mostly list their attributes in one order.
    m_lastPlace = m_lastPlace + 1 < m_names.size() ? m_lastPlace + 1 : 0;
    if (m_columns.empty() || m_names[m_lastPlace] != name) {
        if (m_columns.size() == mostColumns && !m_names.find(name)) {
            m_dropped = true;
            return nullptr;
        }
        m_lastPlace = m_names.codeOf(name);
        m_columns.resize(m_names.size());
    }
    return &m_columns[m_lastPlace];
}

void AttributeCollector::set(std::string_view name, Row row, const CellValue& value)
{
    Column* found = columnNamed(name);
    if (!found)
        return;
    Column& column = *found;
    if (const auto* text = std::get_if<std::string>(&value)) {
        column.kind = Attribute::Kind::Text;
        column.codes.emplace_back(row, column.dictionary.codeOf({*text}));
    } else if (const auto* number = std::get_if<double>(&value)) {
        column.kind = std::max(column.kind, Attribute::Kind::Number);
        column.numbers.emplace_back(row, *number);
    } else {
        column.numbers.emplace_back(row, std::get<bool>(value));
    }
}

void AttributeCollector::append(const AttributeCollector& other, Row firstRow)
{
    m_dropped = m_dropped || other.m_dropped;
    for (const Row place : rowsUpTo(other.m_columns.size())) {
        const Column& theirs = other.m_columns[place];
        Column* ours = columnNamed(other.m_names[place]);
        if (!ours)
            continue;
        ours->kind = std::max(ours->kind, theirs.kind);
        for (const auto& [row, number] : theirs.numbers)
            ours->numbers.emplace_back(firstRow + row, number);
        std::vector<qint32> codes;
        codes.reserve(theirs.dictionary.size());
        for (const Row code : rowsUpTo(theirs.dictionary.size()))
            codes.push_back(qint32(ours->dictionary.codeOf(theirs.dictionary[code])));
        for (const auto& [row, code] : theirs.codes)
            ours->codes.emplace_back(firstRow + row, codes[code]);
    }
}

std::vector<Attribute> AttributeCollector::finish(size_t rows) const
{
    std::vector<Attribute> attributes;
    attributes.reserve(m_columns.size());
    for (const Row place : rowsUpTo(m_columns.size()))
        attributes.push_back(typed(toText(m_names[place]), m_columns[place], rows));
    return attributes;
}

Attribute AttributeCollector::typed(QString name, const Column& column, size_t rows)
{
    Attribute attribute{std::move(name), column.kind};
    switch (column.kind) {
    case Attribute::Kind::Flag:
        attribute.flags.assign(rows, Truth::Unknown);
        for (const auto& [row, number] : column.numbers)
            attribute.flags[row] = truthOf(number != 0);
        break;
    case Attribute::Kind::Number:
        attribute.numbers.assign(rows, missingNumber);
        for (const auto& [row, number] : column.numbers)
            attribute.numbers[row] = number;
        break;
    case Attribute::Kind::Text:
        attribute.codes.assign(rows, missingCode);
        for (const auto& [row, code] : column.codes)
            attribute.codes[row] = code;
        Dictionary dictionary = column.dictionary;
        for (const auto& [row, number] : column.numbers)
            attribute.codes[row] = qint32(dictionary.codeOf({exactText(number).toStdString()}));
        attribute.dictionary = dictionary.texts();
        break;
    }
    return attribute;
}

} // namespace proofsheet

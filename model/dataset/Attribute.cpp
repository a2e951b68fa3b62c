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
    m_lastPlace = m_lastPlace + 1 < m_columns.size() ? m_lastPlace + 1 : 0;
    if (!m_columns.empty() && m_columns[m_lastPlace].name == name)
        return &m_columns[m_lastPlace];
    auto place = m_places.find(name);
    if (place == m_places.end()) {
        if (m_columns.size() == mostColumns)
            return nullptr;
        place = m_places.emplace(name, m_columns.size()).first;
        m_columns.push_back({std::string(name)});
    }
    m_lastPlace = place->second;
    return &m_columns[m_lastPlace];
}

void AttributeCollector::set(std::string_view name, Row row, const CellValue& value)
{
    Column* found = columnNamed(name);
    if (!found) {
        m_dropped = true;
        return;
    }
    Column& column = *found;
    if (const auto* text = std::get_if<std::string>(&value)) {
        column.kind = Attribute::Kind::Text;
        column.codes.emplace_back(
            row, column.dictionary.try_emplace(*text, column.dictionary.size()).first->second);
    } else if (const auto* number = std::get_if<double>(&value)) {
        column.kind = std::max(column.kind, Attribute::Kind::Number);
        column.numbers.emplace_back(row, *number);
    } else {
        column.numbers.emplace_back(row, std::get<bool>(value));
    }
}

std::vector<Attribute> AttributeCollector::finish(size_t rows) const
{
    std::vector<Attribute> attributes;
    attributes.reserve(m_columns.size());
    for (const Column& column : m_columns)
        attributes.push_back(typed(column, rows));
    return attributes;
}

Attribute AttributeCollector::typed(const Column& column, size_t rows)
{
    Attribute attribute{toText(column.name), column.kind};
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
        auto dictionary = column.dictionary;
        for (const auto& [row, number] : column.numbers)
            attribute.codes[row] =
                dictionary.try_emplace(exactText(number).toStdString(), dictionary.size()).first->second;
        attribute.dictionary.resize(qsizetype(dictionary.size()));
        for (const auto& [text, code] : dictionary)
            attribute.dictionary[code] = toText(text);
        break;
    }
    return attribute;
}

} // namespace proofsheet

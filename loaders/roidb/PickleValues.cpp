#include "loaders/roidb/Pickle.h"

#include <QFloat16>
#include <QtEndian>

#include <map>

namespace proofsheet::pickle {
namespace {

template <class T>
double readNumber(const char* bytes, bool isBigEndian)
{
    return double(isBigEndian ? qFromBigEndian<T>(bytes) : qFromLittleEndian<T>(bytes));
}

} // namespace

Value Document::member(Value dict, std::string_view key) const
{
    const std::span<const Value> entries = dict.kind == Value::Dict ? items(dict) : std::span<const Value>();
    for (size_t i = 0; i + 1 < entries.size(); i += 2) {
        if (text(entries[i]) == key)
            return entries[i + 1];
    }
    return {};
}

std::optional<std::vector<double>> Document::numbers(Value value) const
{
    if (value.kind == Value::Number)
        return std::vector{value.number};
    if (value.kind != Value::List)
        return value.kind == Value::Array ? arrayNumbers(value) : std::nullopt;
    std::vector<double> flat;
    for (const Value& item : items(value)) {
        // A list can hold one long list many times over; real rows are short.
        constexpr size_t longestRow = 16;
        for (const Value inner : item.kind == Value::List && items(item).size() <= longestRow
                                     ? items(item)
                                     : std::span(&item, 1)) {
            if (inner.kind != Value::Number)
                return std::nullopt;
            flat.push_back(inner.number);
        }
    }
    return flat;
}

std::optional<std::vector<double>> Document::arrayNumbers(Value array) const
{
    static const std::map<std::string_view, double (*)(const char*, bool)> readers{
        {"f2", readNumber<qfloat16>}, {"f4", readNumber<float>},   {"f8", readNumber<double>},
        {"i1", readNumber<qint8>},    {"i2", readNumber<qint16>},  {"i4", readNumber<qint32>},
        {"i8", readNumber<qint64>},   {"u1", readNumber<quint8>},  {"u2", readNumber<quint16>},
        {"u4", readNumber<quint32>},  {"u8", readNumber<quint64>}, {"b1", readNumber<quint8>}};
    const std::vector<Value>& parts = containers[array.place];
    if (parts[Type].kind != Value::DataType)
        return std::nullopt;
    const std::vector<Value>& type = containers[parts[Type].place];
    const auto reader = readers.find(text(type[0]));
    const std::string_view bytes = text(parts[Data]);
    const std::span<const Value> shape = items(parts[Shape]);
    double declared = 1;
    for (const Value length : shape)
        declared *= length.number >= 0 ? length.number : -1;
    const size_t width = reader == readers.end() ? 0 : reader->first[1] - '0';
    if (width == 0 || declared * double(width) != double(bytes.size()) || bytes.size() % width != 0)
        return std::nullopt;
    std::vector<double> values(bytes.size() / width);
    const size_t columns = !values.empty() && parts[IsFortran].number != 0 && shape.size() == 2
                                   && shape[1].number >= 1 && shape[1].number <= declared
                               ? size_t(shape[1].number)
                               : 1;
    for (size_t i = 0; i < values.size(); ++i) {
        const size_t stored =
            std::min(i % columns * (values.size() / columns) + i / columns, values.size() - 1);
        values[i] = reader->second(&bytes[stored * width], text(type[1]) == ">");
    }
    return values;
}

} // namespace proofsheet::pickle

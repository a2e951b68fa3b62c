#include "model/query/Comparison.h"

#include "model/base/Parallel.h"

#include <QLocale>

#include <array>

namespace proofsheet::query {
namespace {

constexpr size_t blockRows = 2048;
constexpr size_t rowsPerTask = 16 * blockRows;

ColumnTest testNumbers(const Field& field, auto verdict)
{
    return [&field, verdict](std::span<Truth> out) {
        parallelRanges(out.size(), rowsPerTask, [&](size_t begin, size_t end) {
            std::array<double, blockRows> numbers{};
            for (size_t first = begin; first < end; first += blockRows) {
                const size_t count = std::min(blockRows, end - first);
                field.readNumbers(rowsBetween(first, first + count), numbers.data());
                std::transform(numbers.begin(), numbers.begin() + count, out.begin() + qsizetype(first),
                               verdict);
            }
        });
    };
}

ColumnTest testKnownNumbers(const Field& field, auto passes)
{
    return testNumbers(field, [passes](double number) {
        return std::isnan(number) ? Truth::Unknown : Truth(2 * int(passes(number)));
    });
}

ColumnTest testTexts(const Field& field, const std::function<Truth(std::string_view)>& verdict)
{
    return [&field, verdict](std::span<Truth> out) {
        parallelRanges(out.size(), rowsPerTask, [&](size_t begin, size_t end) {
            std::string room;
            for (const Row row : rowsBetween(begin, end))
                out[row] = verdict(field.readText(row, room));
        });
    };
}

ColumnTest testSets(const Field& field, const Field::TextTest& test, bool negated)
{
    return [&field, test, negated](std::span<Truth> out) {
        std::ranges::fill(out, Truth::No);
        field.markHolders(test, out);
        if (negated)
            std::ranges::transform(out, out.begin(), opposite);
    };
}

bool holds(Operator comparison, int order)
{
    switch (comparison) {
    case Operator::NotEqual: return order != 0;
    case Operator::Less: return order < 0;
    case Operator::LessOrEqual: return order <= 0;
    case Operator::Greater: return order > 0;
    case Operator::GreaterOrEqual: return order >= 0;
    default: return order == 0;
    }
}

std::optional<double> numberIn(const QString& text)
{
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && !std::isnan(number) ? std::optional(number) : std::nullopt;
}

/// Case-folded UTF-8. Names and captions are nearly all ASCII, which needs no conversion.
std::string_view folded(std::string_view text, std::string& room)
{
    room.resize(text.size());
    uchar seen = 0;
    std::ranges::transform(text, room.begin(), [&seen](char letter) {
        seen |= uchar(letter);
        return char(letter + (uchar(letter - 'A') < 26 ? 'a' - 'A' : 0));
    });
    if (seen >= 0x80)
        room = toText(text).toCaseFolded().toStdString();
    return room;
}

Field::TextTest textTest(Operator comparison, const QStringList& values)
{
    std::vector<std::string> wanted;
    for (const QString& value : values)
        wanted.push_back(value.toCaseFolded().toStdString());
    std::ranges::sort(wanted);
    return [comparison, wanted](std::string_view text) {
        thread_local std::string room;
        text = folded(text, room);
        if (comparison == Operator::Contains)
            return text.find(wanted.front()) != std::string_view::npos;
        if (comparison == Operator::In)
            return std::binary_search(wanted.begin(), wanted.end(), text, std::less<>());
        return holds(comparison, text.compare(wanted.front()));
    };
}

bool isOrdering(Operator comparison)
{
    return comparison >= Operator::Less && comparison <= Operator::GreaterOrEqual;
}

Result<QStringList> textValues(const Node& node, const Field& field)
{
    QStringList values;
    for (const Token& token : node.values) {
        QString value = token.text;
        const auto isKnown = [&] { return field.values.contains(value, Qt::CaseInsensitive); };
        if (field.name == "split"_L1 && !isKnown())
            value = standardSplit(value);
        if (field.isClosed && !isKnown() && node.comparison != Operator::Contains
            && !isOrdering(node.comparison)) {
            QString hint = suggestion(token.text, field.values);
            if (hint.isEmpty())
                hint = field.values.isEmpty() ? u" This dataset has none."_s
                                              : phrase(" There are: %1.", listed(field.values));
            return failAt(token.range, phrase("There is no %1 \"%2\".%3", field.name, token.text, hint));
        }
        values.append(node.comparison == Operator::Contains ? token.text : value);
    }
    return values;
}

Result<std::vector<double>> numberValues(const Node& node, const Field& field)
{
    static const QStringList no{u"false"_s, u"no"_s, u"0"_s, u"-1"_s};
    static const QStringList yes{u"true"_s, u"yes"_s, u"1"_s};
    std::vector<double> numbers;
    for (const Token& token : node.values) {
        std::optional<double> number = numberIn(token.text);
        if (field.kind == Field::Flag) {
            const bool isYes = yes.contains(token.text, Qt::CaseInsensitive);
            number = isYes || no.contains(token.text, Qt::CaseInsensitive) ? std::optional(double(isYes))
                                                                           : std::nullopt;
        }
        if (!number) {
            return failAt(token.range,
                          phrase(R"("%1" is %2, which "%3" is not.)", field.name,
                                 field.kind == Field::Flag ? "true or false" : "a number", token.text));
        }
        numbers.push_back(*number);
    }
    std::ranges::sort(numbers);
    return numbers;
}

ColumnTest compareNumbers(const Field& field, Operator comparison, const std::vector<double>& values)
{
    const double value = values.front();
    switch (comparison) {
    case Operator::Equal: return testKnownNumbers(field, [value](double number) { return number == value; });
    case Operator::NotEqual:
        return testKnownNumbers(field, [value](double number) { return number != value; });
    case Operator::Less: return testKnownNumbers(field, [value](double number) { return number < value; });
    case Operator::LessOrEqual:
        return testKnownNumbers(field, [value](double number) { return number <= value; });
    case Operator::Greater: return testKnownNumbers(field, [value](double number) { return number > value; });
    case Operator::GreaterOrEqual:
        return testKnownNumbers(field, [value](double number) { return number >= value; });
    case Operator::In:
        return testKnownNumbers(
            field, [values](double number) { return std::ranges::binary_search(values, number); });
    case Operator::Contains: break;
    }
    return testKnownNumbers(
        field, [digits = exactText(value)](double number) { return exactText(number).contains(digits); });
}

ColumnTest compareChoices(const Field& field, Operator comparison, const QStringList& values)
{
    const Field::TextTest test = textTest(comparison, values);
    const std::optional<double> bound = isOrdering(comparison) ? numberIn(values.first()) : std::nullopt;
    std::vector<quint8> passes;
    for (const QString& value : field.values) {
        // Labels such as 2 and 10 are ordered as the numbers they are.
        const std::optional<double> number = bound ? numberIn(value) : std::nullopt;
        passes.push_back(number && bound ? holds(comparison, int(*number > *bound) - int(*number < *bound))
                                         : test(value.toStdString()));
    }
    return testKnownNumbers(field, [passes](double code) { return passes[size_t(code)]; });
}

Result<ColumnTest> compare(const Node& node, const Field& field)
{
    const Operator comparison = node.comparison;
    if (field.kind == Field::Flag || field.kind == Field::Number)
        return numberValues(node, field).map([&](const std::vector<double>& values) {
            return compareNumbers(field, comparison, values);
        });
    if (field.kind == Field::Set && isOrdering(comparison))
        return failAt(node.range, phrase("\"%1\" takes =, !=, ~ and in.", field.name));
    return textValues(node, field).map([&](const QStringList& values) {
        if (field.kind == Field::Choice)
            return compareChoices(field, comparison, values);
        if (field.kind == Field::Set) {
            const bool negated = comparison == Operator::NotEqual;
            return testSets(field, textTest(negated ? Operator::Equal : comparison, values), negated);
        }
        return testTexts(field, [test = textTest(comparison, values)](std::string_view text) {
            return text.empty() ? Truth::Unknown : truthOf(test(text));
        });
    });
}

} // namespace

Result<ColumnTest> compileTest(const Node& node, const Field& field)
{
    if (node.kind == Node::Flag) {
        if (field.kind == Field::Flag || (field.kind == Field::Number && field.isAttribute))
            return testKnownNumbers(field, [](double number) { return number > 0; });
        return failAt(node.field.range,
                      phrase("\"%1\" is not true or false; compare it with something, as in %2 %3 ….",
                             field.name, quoted(field.name), field.kind == Field::Number ? ">" : "="));
    }
    if (node.kind != Node::Missing)
        return compare(node, field);
    if (field.kind == Field::Set)
        return testSets(
            field, [](std::string_view) { return false; }, false);
    if (field.kind == Field::Text)
        return testTexts(field, [](std::string_view text) { return truthOf(text.empty()); });
    return testNumbers(field, [](double number) { return truthOf(std::isnan(number)); });
}

} // namespace proofsheet::query

#pragma once

#include "model/base/Result.h"

#include <deque>
#include <span>
#include <string>
#include <vector>

/// Python's pickles, protocols 0 to 5, read purely as data. Nothing is ever called: the few globals
/// that NumPy arrays need are recognised by name, and any other is refused.
namespace proofsheet::pickle {

constexpr size_t deepestNesting = 128;

/// A number, or a reference into a Document.
struct Value {
    /// Text is both str and bytes, which Python 2 did not tell apart.
    enum Kind : quint8 { None, Number, Text, List, Dict, Global, DataType, Array };

    Kind kind = None;
    quint32 place = 0;
    double number = 0;
};

class Document {
public:
    static Result<Document> parse(std::string_view bytes);

    Value root;
    std::deque<std::string> texts;
    /// Lists and tuples; a dict as its keys and values in turn; for NumPy's objects, their state.
    std::deque<std::vector<Value>> containers;

    /// Empty unless the value is of that kind.
    std::string_view text(Value value) const
    {
        return value.kind == Value::Text ? std::string_view(texts[value.place]) : std::string_view();
    }
    std::span<const Value> items(Value value) const
    {
        return value.kind == Value::List || value.kind == Value::Dict ? containers[value.place]
                                                                      : std::span<const Value>();
    }
    /// None when the dict has no such key.
    Value member(Value dict, std::string_view key) const;
    /// A number, a list of numbers or of such lists, or a numeric array, in row-major order.
    /// Nothing for anything else.
    std::optional<std::vector<double>> numbers(Value value) const;

    /// An Array's container holds these.
    enum ArrayPart { Shape, Type, IsFortran, Data, ArrayParts };

private:
    std::optional<std::vector<double>> arrayNumbers(Value array) const;
};

} // namespace proofsheet::pickle

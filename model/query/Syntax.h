#pragma once

#include "model/base/TextError.h"

#include <vector>

/// The query language as text. Nothing here knows a dataset.
namespace proofsheet::query {

constexpr int deepestNesting = 64;

enum class Operator { Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, Contains, In };

struct Token {
    enum Kind { Word, Quoted, Comparison, Open, Close, Comma, End };

    Kind kind = End;
    /// Without quotes and escapes.
    QString text;
    TextRange range;
    bool isUnclosed = false;

    bool is(QLatin1StringView keyword) const
    {
        return kind == Word && text.compare(keyword, Qt::CaseInsensitive) == 0;
    }
    bool isText() const { return kind == Word || kind == Quoted; }
};

struct Node {
    enum Kind {
        Everything,
        And,
        Or,
        Not,
        /// A field by itself.
        Flag,
        Compare,
        Missing,
        Any,
        /// count(…), compared with a number.
        Count,
    };

    Kind kind = Everything;
    TextRange range;
    std::vector<Node> children;
    Token field;
    Operator comparison = Operator::Equal;
    std::vector<Token> values;
};

/// Always ends with an End token.
std::vector<Token> tokenize(const QString& text);
Result<Node> parse(const QString& text);

/// A field's name or a value as it has to be written: in quotes unless it is a plain word.
QString quoted(const QString& text);

} // namespace proofsheet::query

#include "model/query/Syntax.h"

#include <QHash>

namespace proofsheet::query {
namespace {

bool isQuote(QChar letter)
{
    return letter == u'"' || letter == u'\'' || letter == u'`';
}
bool isComparisonSign(QChar letter)
{
    return QStringView(u"=!<>~").contains(letter);
}

bool isWordLetter(QChar letter)
{
    return !letter.isSpace() && !isQuote(letter) && !isComparisonSign(letter)
           && !QStringView(u"(),").contains(letter);
}

bool isConnective(const Token& token)
{
    return token.is("and"_L1) || token.is("or"_L1) || token.is("not"_L1) || token.is("in"_L1);
}

Token readQuoted(const QString& text, qsizetype& at)
{
    Token token{Token::Quoted};
    const QChar quote = text[at++];
    for (; at < text.size() && text[at] != quote; ++at) {
        if (text[at] == u'\\' && at + 1 < text.size() && (text[at + 1] == quote || text[at + 1] == u'\\'))
            ++at;
        token.text += text[at];
    }
    token.isUnclosed = at == text.size();
    at += token.isUnclosed ? 0 : 1;
    return token;
}

class Parser {
public:
    explicit Parser(const QString& text) : m_tokens(tokenize(text)) {}

    Result<Node> parse()
    {
        if (const auto unclosed = std::ranges::find(m_tokens, true, &Token::isUnclosed);
            unclosed != m_tokens.end())
            return failAt(unclosed->range, u"This quote is never closed."_s);
        if (next().kind == Token::End)
            return Node();
        Result<Node> node = parseChain(Node::Or);
        if (node && next().kind != Token::End) {
            return failAt(next().range,
                          next().kind == Token::Close
                              ? u"This bracket closes nothing."_s
                              : u"Expected \"and\" or \"or\" here. Text with spaces needs quotes."_s);
        }
        return node;
    }

private:
    const Token& next(size_t ahead = 0) const
    {
        return m_tokens[std::min(m_at + ahead, m_tokens.size() - 1)];
    }
    const Token& take() { return m_tokens[m_at++]; }
    bool take(Token::Kind kind) { return next().kind == kind && ++m_at; }
    bool take(QLatin1StringView keyword) { return next().is(keyword) && ++m_at; }
    tl::unexpected<Error> expected(const char* what) const
    {
        return failAt(next().range, phrase("Expected %1 here.", what));
    }

    Node finished(Node node, qsizetype start) const
    {
        node.range = {start, m_tokens[m_at - 1].range.end() - start};
        return node;
    }

    static Node around(Node::Kind kind, Node child)
    {
        Node node{kind};
        node.children.push_back(std::move(child));
        return node;
    }

    Result<Node> parseChain(Node::Kind kind)
    {
        const qsizetype start = next().range.position;
        Node chain{kind};
        do {
            Result<Node> operand = kind == Node::Or ? parseChain(Node::And) : parseUnary();
            if (!operand)
                return operand;
            chain.children.push_back(std::move(*operand));
        } while (take(kind == Node::Or ? "or"_L1 : "and"_L1));
        return chain.children.size() == 1 ? std::move(chain.children.front())
                                          : finished(std::move(chain), start);
    }

    Result<Node> parseUnary()
    {
        if (m_depth > deepestNesting)
            return failAt(next().range, phrase("The query is nested more than %1 deep.", deepestNesting));
        const qsizetype start = next().range.position;
        ++m_depth;
        Result<Node> node =
            take("not"_L1)
                ? parseUnary().map([](Node operand) { return around(Node::Not, std::move(operand)); })
                : parsePrimary();
        --m_depth;
        return std::move(node).map([&](Node done) { return finished(std::move(done), start); });
    }

    Result<Node> parseBracketed()
    {
        take(Token::Open);
        Result<Node> inner = parseChain(Node::Or);
        if (inner && !take(Token::Close))
            return expected(R"("and", "or" or a closing bracket)");
        return inner;
    }

    Result<Node> parsePrimary()
    {
        if (next().kind == Token::Open)
            return parseBracketed();
        if (!next().isText() || isConnective(next()))
            return expected("a field");
        const Token& name = take();
        if (name.kind == Token::Word && next().kind == Token::Open)
            return parseCall(name);
        Node node{.kind = Node::Flag, .field = name};
        const bool negated = next().is("not"_L1) && next(1).is("in"_L1) && take("not"_L1);
        if (next().kind != Token::Comparison && !next().is("in"_L1))
            return node;
        node.kind = Node::Compare;
        return parseComparison(std::move(node)).map([&](Node compared) {
            return negated ? around(Node::Not, std::move(compared)) : std::move(compared);
        });
    }

    Result<Node> parseCall(const Token& name)
    {
        if (name.is("any"_L1))
            return parseBracketed().map([](Node inner) { return around(Node::Any, std::move(inner)); });
        if (name.is("count"_L1))
            return parseBracketed().and_then(
                [&](Node inner) { return parseComparison(around(Node::Count, std::move(inner))); });
        if (!name.is("missing"_L1))
            return failAt(name.range, phrase("There is no function \"%1\"; there are any, count and missing.",
                                             name.text));
        take(Token::Open);
        if (!next().isText())
            return expected("a field");
        Node node{.kind = Node::Missing, .field = take()};
        if (!take(Token::Close))
            return expected("a closing bracket");
        return node;
    }

    Result<Node> parseComparison(Node node)
    {
        using enum Operator;
        static const QHash<QString, Operator> operators{
            {u"="_s, Equal},    {u"=="_s, Equal},       {u"!="_s, NotEqual}, {u"<>"_s, NotEqual},
            {u"<"_s, Less},     {u"<="_s, LessOrEqual}, {u">"_s, Greater},   {u">="_s, GreaterOrEqual},
            {u"~"_s, Contains}, {u"in"_s, In}};
        if (next().kind == Token::Quoted || !operators.contains(next().text.toLower()))
            return expected("one of = != < <= > >= ~ in");
        node.comparison = operators[take().text.toLower()];
        const bool isList = node.comparison == In;
        if (isList && !take(Token::Open))
            return expected("a list in brackets, such as (cat, dog),");
        do {
            if (!next().isText() || isConnective(next()))
                return expected("a value");
            node.values.push_back(take());
        } while (isList && take(Token::Comma));
        if (isList && !take(Token::Close))
            return expected("a comma or a closing bracket");
        return node;
    }

    std::vector<Token> m_tokens;
    size_t m_at = 0;
    int m_depth = 0;
};

} // namespace

std::vector<Token> tokenize(const QString& text)
{
    std::vector<Token> tokens;
    for (qsizetype at = 0; at < text.size();) {
        const qsizetype start = at;
        const QChar letter = text[at];
        const auto run = [&](Token::Kind kind, bool (*belongs)(QChar)) {
            while (at < text.size() && belongs(text[at]))
                ++at;
            return Token{kind, text.mid(start, at - start)};
        };
        if (letter.isSpace()) {
            ++at;
            continue;
        }
        if (isQuote(letter))
            tokens.push_back(readQuoted(text, at));
        else if (isComparisonSign(letter))
            tokens.push_back(run(Token::Comparison, isComparisonSign));
        else if (isWordLetter(letter))
            tokens.push_back(run(Token::Word, isWordLetter));
        else
            tokens.push_back({letter == u'('   ? Token::Open
                              : letter == u')' ? Token::Close
                                               : Token::Comma,
                              text[at++]});
        tokens.back().range = {start, at - start};
    }
    tokens.push_back({Token::End, {}, {text.size(), 0}});
    return tokens;
}

Result<Node> parse(const QString& text)
{
    return Parser(text).parse();
}

QString quoted(const QString& text)
{
    if (!text.isEmpty() && std::ranges::all_of(text, isWordLetter) && !isConnective({Token::Word, text}))
        return text;
    return u'"' + QString(text).replace(u'\\', u"\\\\"_s).replace(u'"', u"\\\""_s) + u'"';
}

} // namespace proofsheet::query

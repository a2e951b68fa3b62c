#include "model/query/Terms.h"

namespace proofsheet::query {
namespace {

bool isAbout(const Node& node, const QString& field)
{
    return node.field.text.compare(field, Qt::CaseInsensitive) == 0;
}

auto comparisons(const QString& field, std::initializer_list<Operator> operators)
{
    return [field, wanted = std::vector(operators)](const Node& node) {
        return node.kind == Node::Compare && isAbout(node, field)
               && std::ranges::count(wanted, node.comparison) > 0;
    };
}

auto flagTests(const QString& field)
{
    return [field](const Node& node) {
        const Node& inner = node.kind == Node::Not ? node.children.front() : node;
        return inner.kind == Node::Flag && isAbout(inner, field);
    };
}

} // namespace

Terms::Terms(const QString& text)
{
    const Result<Node> root = parse(text);
    if (!root) {
        m_terms.push_back({text});
        return;
    }
    for (const Node& node : root->kind == Node::And ? root->children : std::vector{*root}) {
        if (node.kind != Node::Everything)
            m_terms.push_back({text.mid(node.range.position, node.range.length), node});
    }
}

QString Terms::text() const
{
    QStringList parts;
    for (const auto& [text, node] : m_terms) {
        const bool isBareOr =
            node.kind == Node::Or && node.children.front().range.position == node.range.position;
        parts.append(isBareOr && m_terms.size() > 1 ? u'(' + text + u')' : text);
    }
    return parts.join(u" and ");
}

const Node* Terms::first(const Picker& picks) const
{
    const auto found = std::ranges::find_if(m_terms, picks, &Term::node);
    return found == m_terms.end() ? nullptr : &found->node;
}

Terms& Terms::replace(const Picker& picks, const QStringList& replacement)
{
    auto place = std::ranges::find_if(m_terms, picks, &Term::node) - m_terms.begin();
    std::erase_if(m_terms, [&](const Term& term) { return picks(term.node); });
    for (const QString& text : replacement)
        m_terms.insert(m_terms.begin() + place++, Terms(text).m_terms.front());
    return *this;
}

QStringList Terms::chosen(const QString& field) const
{
    QStringList values;
    if (const Node* node = first(comparisons(field, {Operator::Equal, Operator::In})))
        std::ranges::transform(node->values, std::back_inserter(values), &Token::text);
    return values;
}

QStringList Terms::excluded(const QString& field) const
{
    QStringList values;
    for (const Term& term : m_terms) {
        if (comparisons(field, {Operator::NotEqual})(term.node))
            values.append(term.node.values.front().text);
    }
    return values;
}

Truth Terms::flag(const QString& field) const
{
    const Node* node = first(flagTests(field));
    return node ? truthOf(node->kind == Node::Flag) : Truth::Unknown;
}

Terms::Range Terms::range(const QString& field) const
{
    const auto bound = [&](Operator comparison) {
        const Node* node = first(comparisons(field, {comparison}));
        return node ? std::optional(node->values.front().text.toDouble()) : std::nullopt;
    };
    return {bound(Operator::GreaterOrEqual), bound(Operator::LessOrEqual)};
}

Terms& Terms::choose(const QString& field, const QStringList& values)
{
    QStringList spelled;
    std::ranges::transform(values, std::back_inserter(spelled), quoted);
    const QString term =
        phrase(values.size() == 1 ? "%1 = %2" : "%1 in (%2)", quoted(field), spelled.join(u", "));
    return replace(comparisons(field, {Operator::Equal, Operator::In}),
                   values.isEmpty() ? QStringList() : QStringList{term});
}

Terms& Terms::exclude(const QString& field, const QStringList& values)
{
    QStringList terms;
    for (const QString& value : values)
        terms.append(phrase("%1 != %2", quoted(field), quoted(value)));
    return replace(comparisons(field, {Operator::NotEqual}), terms);
}

Terms& Terms::setFlag(const QString& field, Truth state)
{
    const QString term = (state == Truth::No ? u"not "_s : QString()) + quoted(field);
    return replace(flagTests(field), state == Truth::Unknown ? QStringList() : QStringList{term});
}

Terms& Terms::setRange(const QString& field, Range range)
{
    QStringList terms;
    if (range.least)
        terms.append(phrase("%1 >= %2", quoted(field), exactText(*range.least)));
    if (range.most)
        terms.append(phrase("%1 <= %2", quoted(field), exactText(*range.most)));
    return replace(comparisons(field, {Operator::GreaterOrEqual, Operator::LessOrEqual}), terms);
}

Terms& Terms::add(const QString& query)
{
    for (Term& term : Terms(query).m_terms) {
        if (std::ranges::count(m_terms, term.text, &Term::text) == 0)
            m_terms.push_back(std::move(term));
    }
    return *this;
}

} // namespace proofsheet::query

#include "model/query/Completion.h"

#include "model/files/Path.h"

namespace proofsheet::query {
namespace {

constexpr qsizetype mostChoices = 200;

/// The field whose value comes next, if one does.
const Token* fieldAwaitingValue(std::span<const Token> before)
{
    if (before.size() >= 2 && before.back().kind == Token::Comparison)
        return &before[before.size() - 2];
    if (before.empty() || (before.back().kind != Token::Comma && before.back().kind != Token::Open))
        return nullptr;
    size_t open = before.size() - 1;
    while (open > 0 && before[open].kind != Token::Open)
        --open;
    if (open < 2 || !before[open - 1].is("in"_L1))
        return nullptr;
    return &before[open - (open > 2 && before[open - 2].is("not"_L1) ? 3 : 2)];
}

bool expectsField(std::span<const Token> before)
{
    return before.empty() || before.back().kind == Token::Open || before.back().is("and"_L1)
           || before.back().is("or"_L1) || before.back().is("not"_L1);
}

} // namespace

Completion complete(const QString& text, qsizetype cursor, const Fields& fields)
{
    std::vector<Token> before = tokenize(text.left(cursor));
    before.pop_back();
    Completion completion{{cursor, 0}};
    QString typed;
    if (!before.empty() && before.back().range.end() == cursor
        && (before.back().kind == Token::Word || before.back().isUnclosed)) {
        completion.replaces = before.back().range;
        typed = before.back().text;
        before.pop_back();
    }

    QStringList names;
    QStringList keywords;
    if (const Token* name = fieldAwaitingValue(before)) {
        if (const Field* field = fields.find(name->text))
            names = field->kind == Field::Flag ? QStringList{u"true"_s, u"false"_s} : field->values;
    } else if (expectsField(before)) {
        names = fields.names();
        keywords = {u"not"_s, u"any("_s, u"count("_s, u"missing("_s};
    } else if (!typed.isEmpty()) {
        keywords = {u"and"_s, u"or"_s, u"in"_s};
    }

    QStringList containing;
    for (const QString& name : std::as_const(names)) {
        if (completion.choices.size() < mostChoices && name.contains(typed, Qt::CaseInsensitive))
            (name.startsWith(typed, Qt::CaseInsensitive) ? completion.choices : containing)
                .append(quoted(name));
    }
    std::ranges::copy_if(keywords, std::back_inserter(completion.choices), [&](const QString& keyword) {
        return keyword.startsWith(typed, Qt::CaseInsensitive);
    });
    completion.choices += containing.mid(0, mostChoices);
    completion.choices.removeDuplicates();
    return completion;
}

QString withNameSearch(const QString& text, const Fields& fields)
{
    const std::vector<Token> tokens = tokenize(text);
    QString word = text.trimmed();
    if (tokens.size() == 2 && tokens.front().isText() && !tokens.front().isUnclosed)
        word = tokens.front().text;
    else if (!path::isImage(word) || std::ranges::count(tokens, Token::Comparison, &Token::kind) > 0)
        return text;
    if (fields.find(word))
        return text;
    // A training log prints whole paths, which are longer than the dataset's names.
    word.replace(u'\\', u'/');
    return u"name ~ "_s + quoted(path::isImage(word) ? path::fileName(word).toString() : word);
}

} // namespace proofsheet::query

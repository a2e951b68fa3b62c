#pragma once

#include "model/query/Field.h"
#include "model/query/Syntax.h"

namespace proofsheet::query {

struct Completion {
    /// What a choice replaces: the word at the cursor.
    TextRange replaces;
    /// As they have to be written. Those that start with the word come before those that contain it.
    QStringList choices;
};

/// The fields, values or keywords that fit at the cursor.
Completion complete(const QString& text, qsizetype cursor, const Fields& fields);

/// What the query box runs for `text`: one bare word that is not a field searches the file names.
QString withNameSearch(const QString& text, const Fields& fields);

} // namespace proofsheet::query

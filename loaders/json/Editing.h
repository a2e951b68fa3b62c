#pragma once

#include "loaders/json/Values.h"

#include <QVariant>

/// Changing some members of a JSON object, and no other byte of it.
namespace proofsheet::json {

/// The text of each member's value or each element, in order. Elements have no key.
std::vector<std::pair<std::string, std::string_view>> partsOf(std::string_view container);

/// From a key to its new value as JSON.
using Edits = std::vector<std::pair<std::string_view, QByteArray>>;

/// A key that the object does not have is added at its end.
QByteArray edited(std::string_view object, const Edits& edits);

QByteArray quotedText(const QString& text);
/// A flag, a number or a text; null for anything else.
QByteArray spelledValue(const QVariant& value);
/// "[a,b,c]" or "{a,b,c}".
QByteArray joined(const QByteArrayList& parts, char opening = '[');
QByteArray numberList(std::span<const double> numbers);
QByteArray objectOf(const Edits& members);

} // namespace proofsheet::json

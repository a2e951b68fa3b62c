#pragma once

#include "app/request/Request.h"

#include <CLI/CLI.hpp>

namespace proofsheet {

/// CLI11's options for Qt's types. `shownAs` names the value in the help.
CLI::Option* addText(CLI::App& app, const char* name, QString& into, const char* shownAs,
                     const QString& help);
/// It may be given several times. With `isCommaList`, one value may hold several.
CLI::Option* addTexts(CLI::App& app, const char* name, QStringList& into, const char* shownAs,
                      const QString& help, bool isCommaList = false);
CLI::Option* addChoice(CLI::App& app, const char* name, const QStringList& choices,
                       const std::function<void(int)>& choose, const char* help);

/// `choices` are in the order of the enum's values.
template <class Enum>
    requires std::is_enum_v<Enum>
CLI::Option* addChoice(CLI::App& app, const char* name, const QStringList& choices, Enum& into,
                       const char* help)
{
    return addChoice(
        app, name, choices, [&into](int place) { into = Enum(place); }, help);
}

/// All but the path.
void addSharedOptions(CLI::App& app, Request& request);

} // namespace proofsheet

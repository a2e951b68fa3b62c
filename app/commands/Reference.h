#pragma once

#include <QStringList>

namespace CLI {
class App;
}

namespace proofsheet {

/// The texts that are made from the program's own lists: the manual's tables as Markdown, the man
/// page, and the completion for bash.
QStringList referenceTopics();
QString referenceText(const QString& topic, const CLI::App& commandLine);

} // namespace proofsheet

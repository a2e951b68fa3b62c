#pragma once

#include <QColor>

namespace proofsheet {

enum class Severity;

/// A class keeps its colour wherever it is shown. The first ones stay apart under the common
/// kinds of colour blindness.
QColor classColour(qsizetype category);
QColor severityColour(Severity severity);
QColor tagColour(const QString& tag);

/// Black or white, whichever reads better.
QColor textColourOn(const QColor& background);
QColor withAlpha(QColor colour, double alpha);
QColor mixed(const QColor& from, const QColor& to, double share);

} // namespace proofsheet

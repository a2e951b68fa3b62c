#pragma once

#include "model/base/Result.h"

#include <QFileDialog>

namespace proofsheet {

/// Small dialogs that return at once and answer through a call, so that no event loop is nested.

using TextAnswer = std::function<void(const QString&)>;

void askForFolder(QWidget* parent, const QString& title, const TextAnswer& answer);
void askForFile(QWidget* parent, const QString& title, const QString& filter, const TextAnswer& answer);
/// The suggestion's extension is the default one.
void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion,
                    const TextAnswer& answer);
void askForText(QWidget* parent, const QString& title, const QString& label, const QStringList& choices,
                const TextAnswer& answer);
/// The text is never taken for HTML.
void showMessage(QWidget* parent, const QString& title, const QString& text);

} // namespace proofsheet

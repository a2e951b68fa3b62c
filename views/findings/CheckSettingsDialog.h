#pragma once

#include "model/items/Checker.h"

#include <QDialog>

namespace proofsheet {

/// Every check, with a switch and its threshold. It deletes itself when it closes.
class CheckSettingsDialog : public QDialog {
    Q_OBJECT
public:
    CheckSettingsDialog(Checker& checker, QWidget* parent);

private:
    CheckSettings m_settings;
};

} // namespace proofsheet

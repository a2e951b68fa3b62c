#include "views/findings/CheckSettingsDialog.h"

#include "model/checks/Check.h"
#include "views/common/Widgets.h"
#include "views/overlay/Colours.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QPushButton>
#include <QScrollArea>

namespace proofsheet {

CheckSettingsDialog::CheckSettingsDialog(Checker& checker, QWidget* parent)
    : QDialog(parent), m_settings(checker.settings())
{
    setWindowTitle(u"Checks"_s);
    setAttribute(Qt::WA_DeleteOnClose);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel
                                         | QDialogButtonBox::RestoreDefaults);
    const QPushButton* defaults = buttons->button(QDialogButtonBox::RestoreDefaults);
    auto* table = new QWidget;
    auto* grid = new QGridLayout(table);
    grid->setColumnStretch(2, 1);
    for (const Check& check : checks()) {
        const QString id = toText(check.id);
        const int line = grid->rowCount();
        auto* isOn = new QCheckBox(toText(check.title));
        isOn->setIcon(swatch(severityColour(check.severity)));
        isOn->setToolTip(phrase("%1\n%2", id, check.consequence));
        isOn->setChecked(!m_settings.muted.contains(id));
        grid->addWidget(isOn, line, 0);
        connect(defaults, &QPushButton::clicked, isOn, [isOn] { isOn->setChecked(true); });
        connect(isOn, &QCheckBox::toggled, this, [this, id](bool runs) {
            m_settings.muted.removeAll(id);
            if (!runs)
                m_settings.muted.append(id);
        });
        if (!check.threshold.meaning)
            continue;
        auto* threshold = new QDoubleSpinBox;
        threshold->setAccessibleName(u"Threshold of "_s + id);
        threshold->setRange(0, check.threshold.most);
        threshold->setDecimals(check.threshold.most <= 1 ? 2 : 1);
        threshold->setSingleStep(check.threshold.most <= 1 ? 0.05 : 1);
        threshold->setValue(m_settings.threshold(id));
        grid->addWidget(threshold, line, 1);
        grid->addWidget(wrappingLabel(toText(check.threshold.meaning), TextRole::Quiet), line, 2);
        connect(defaults, &QPushButton::clicked, threshold,
                [threshold, &check] { threshold->setValue(check.threshold.value); });
        connect(threshold, &QDoubleSpinBox::valueChanged, this,
                [this, id](double value) { m_settings.thresholds[id] = value; });
    }
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidget(table);
    setLayout(column({{scroll, 1}, buttons}, panelMargins));
    resize(760, 620);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(this, &QDialog::accepted, &checker, [this, &checker] { checker.setSettings(m_settings); });
}

} // namespace proofsheet

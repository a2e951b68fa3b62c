#pragma once

#include "model/checks/CheckSettings.h"
#include "model/items/Browser.h"

namespace proofsheet {

/// Looks for the images and runs the checks in the background, from the moment a dataset opens.
class Checker : public QObject {
    Q_OBJECT
public:
    Checker(Browser& browser, JobBoard& board);

    const CheckSettings& settings() const { return m_settings; }
    void setSettings(const CheckSettings& settings);

    /// From the start, as after a cancel.
    void checkAnnotations();
    void scanPixels();
    bool isChecking() const { return m_checks.isBusy(); }
    bool isScanning() const { return m_scan.isBusy(); }

signals:
    void stateChanged();
    void settingsChanged();
    void failed(const Error& error);

private:
    void findAll();
    void checkLaterStages();

    Browser& m_browser;
    CheckSettings m_settings;
    /// As the annotation checks left them, for the later stages to add to.
    std::shared_ptr<const Findings> m_annotationFindings;
    std::shared_ptr<const Predictions> m_checkedPredictions;
    Job m_checks;
    Job m_scan;
    Job m_laterStages;
};

} // namespace proofsheet

#pragma once

#include "app/export/ExportScope.h"
#include "loaders/export/Export.h"

#include <QDialog>
#include <QTimer>

class QLabel;
class QPlainTextEdit;

namespace proofsheet {

class ExportForm;

/// The options, beside a dry run of them and the equivalent command. It deletes itself when it closes.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(ExportScope scope, QWidget* parent);
    ~ExportDialog() override;
    Q_DISABLE_COPY_MOVE(ExportDialog)

    /// While an export runs, this stops it and the dialog stays.
    void reject() override;

private:
    void run(ExportMode mode);
    void showOutcome(const Result<ExportReport>& report, ExportMode mode, const QString& target);
    void showState();

    ExportScope m_scope;
    ExportForm* m_form;
    QLabel* m_heading;
    QPlainTextEdit* m_report;
    QPlainTextEdit* m_command;
    QPushButton* m_export;
    QPushButton* m_close;
    QPushButton* m_reveal;
    QString m_writtenFolder;
    QTimer m_rest;
    JobBoard m_board;
    Job m_dryRun;
    Job m_writing{&m_board};
};

} // namespace proofsheet

#include "app/export/ExportDialog.h"

#include "app/export/ExportForm.h"
#include "app/request/ExportLine.h"
#include "views/common/JobIndicator.h"
#include "views/common/Widgets.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace proofsheet {
namespace {

QPlainTextEdit* readOnlySheet(const QString& name)
{
    auto* sheet = new QPlainTextEdit;
    sheet->setAccessibleName(name);
    sheet->setReadOnly(true);
    sheet->setTabChangesFocus(true);
    return sheet;
}

} // namespace

ExportDialog::ExportDialog(ExportScope scope, QWidget* parent)
    : QDialog(parent),
      m_scope(std::move(scope)),
      m_form(new ExportForm(m_scope, this)),
      m_heading(plainLabel({}, TextRole::Heading)),
      m_report(readOnlySheet(u"Report"_s)),
      m_command(readOnlySheet(u"Command"_s)),
      m_export(new QPushButton(u"&Export"_s)),
      m_close(new QPushButton(u"Close"_s)),
      m_reveal(new QPushButton(u"O&pen Folder"_s))
{
    setWindowTitle(u"Export"_s);
    setAttribute(Qt::WA_DeleteOnClose);
    QToolButton* copy = textButton(u"Copy"_s);
    copy->setAccessibleName(u"Copy the command"_s);
    m_command->setFixedHeight(fontMetrics().lineSpacing() * 4 + 18);
    m_export->setDefault(true);
    m_export->setProperty("role", u"primary"_s);
    QBoxLayout* outcome =
        column({m_heading,
                {m_report, 1},
                row({plainLabel(u"The same from a shell"_s, TextRole::Heading), nullptr, copy}),
                m_command},
               {0, 6, 0, 0});
    setLayout(column({{row({{m_form, 1}, {outcome, 1}}, {}, 20), 1},
                      row({new JobIndicator(m_board), nullptr, m_reveal, m_close, m_export})},
                     {18, 8, 18, 16}, 14));
    resize(900, 460);
    m_reveal->hide();

    m_rest.setSingleShot(true);
    m_rest.setInterval(150);
    connect(&m_rest, &QTimer::timeout, this, [this] { run(ExportMode::DryRun); });
    connect(m_form, &ExportForm::changed, &m_rest, qOverload<>(&QTimer::start));
    connect(m_form, &ExportForm::changed, m_export, [this] { m_export->setEnabled(true); });
    connect(m_reveal, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(m_writtenFolder)); });
    connect(m_export, &QPushButton::clicked, this, [this] { run(ExportMode::Write); });
    connect(m_close, &QPushButton::clicked, this, &ExportDialog::reject);
    connect(copy, &QToolButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(m_command->toPlainText()); });
    connect(&m_writing, &Job::busyChanged, this, &ExportDialog::showState);
    run(ExportMode::DryRun);
}

/// The form and the indicator refer to members.
ExportDialog::~ExportDialog()
{
    delete m_form;
    delete findChild<JobIndicator*>();
}

void ExportDialog::reject()
{
    m_writing.isBusy() ? m_writing.cancel() : QDialog::reject();
}

void ExportDialog::showState()
{
    const bool wasWriting = !m_form->isEnabled();
    m_form->setDisabled(m_writing.isBusy());
    if (m_writing.isBusy())
        m_export->setEnabled(false);
    m_close->setText(m_writing.isBusy() ? u"Cancel"_s : u"Close"_s);
    if (wasWriting && !m_writing.isBusy() && m_report->toPlainText().isEmpty()) {
        m_export->setEnabled(true);
        m_heading->setText(u"Cancelled"_s);
        m_report->setPlainText(u"Nothing was written."_s);
    }
}

void ExportDialog::run(ExportMode mode)
{
    m_rest.stop();
    m_dryRun.cancel();
    Result<ExportOptions> options = m_form->options();
    if (!options)
        return showOutcome(fail(options.error()), mode, {});

    const bool onlyChosen = m_form->takesOnlyChosen();
    const std::optional<QString> query = onlyChosen ? m_scope.chosenQuery() : m_scope.request.filter.query;
    Request request = m_scope.request;
    request.filter = onlyChosen ? Filter{query.value_or(QString())} : request.filter;
    options->query = query.value_or(u"(items selected in the window)"_s);
    options->command = query ? exportLine(request, *options) : QString();
    m_command->setPlainText(options->command);
    m_command->setPlaceholderText(
        u"No query names this selection. Tag it, and filter by the tag, to get a command."_s);
    m_heading->setText(mode == ExportMode::Write ? u"Writing…"_s : u"Counting…"_s);
    if (mode == ExportMode::Write)
        m_report->clear();

    (mode == ExportMode::Write ? m_writing : m_dryRun)
        .start(
            [scope = m_scope, onlyChosen, chosen = *options, mode](Progress& progress) {
                return exportSelection(scope.shown.snapshot(),
                                       onlyChosen ? scope.chosenSelection() : *scope.shown.selection, chosen,
                                       mode, progress);
            },
            [this, mode, target = options->target](const Result<ExportReport>& report) {
                showOutcome(report, mode, target);
            });
}

void ExportDialog::showOutcome(const Result<ExportReport>& report, ExportMode mode, const QString& target)
{
    const bool isWritten = report && mode == ExportMode::Write;
    m_heading->setText(!report     ? u"This cannot be exported"_s
                       : isWritten ? u"Done"_s
                                   : u"What will be written"_s);
    m_report->setPlainText(
        !report
            ? report.error().text()
            : ((isWritten ? QStringList{phrase("Wrote to %1:", target)} : QStringList()) + report->lines())
                  .join(u'\n'));
    // A failed write may be tried again as it is, once there is room on the disk.
    m_export->setEnabled(report.has_value() == (mode == ExportMode::DryRun));
    m_writtenFolder = target;
    m_reveal->setVisible(isWritten);
    m_export->setDefault(!isWritten);
    m_close->setDefault(isWritten);
    if (isWritten)
        m_close->setFocus();
}

} // namespace proofsheet

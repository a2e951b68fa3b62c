#include "app/window/Prompts.h"

#include "views/common/Widgets.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPlainTextEdit>

namespace proofsheet {
namespace {

QFileDialog* fileDialog(QWidget* parent, const QString& title, const TextAnswer& answer)
{
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, answer);
    return dialog;
}

QDialog* smallDialog(QWidget* parent, const QString& title, QLayout* content,
                     QDialogButtonBox::StandardButtons answers)
{
    auto* dialog = new QDialog(parent);
    auto* buttons = new QDialogButtonBox(answers);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLayout(column({content, buttons}, {14, 14, 14, 14}, 12));
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return dialog;
}

} // namespace

void askForFolder(QWidget* parent, const QString& title, const TextAnswer& answer)
{
    QFileDialog* dialog = fileDialog(parent, title, answer);
    dialog->setFileMode(QFileDialog::Directory);
    // Read-only, since the dialog could otherwise rename or delete within a dataset.
    dialog->setOptions(QFileDialog::ShowDirsOnly | QFileDialog::ReadOnly);
    dialog->open();
}

void askForFile(QWidget* parent, const QString& title, const QString& filter, const TextAnswer& answer)
{
    QFileDialog* dialog = fileDialog(parent, title, answer);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setOption(QFileDialog::ReadOnly);
    dialog->setNameFilters({filter, u"All files (*)"_s});
    dialog->open();
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion,
                    const TextAnswer& answer)
{
    QFileDialog* dialog = fileDialog(parent, title, answer);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suggestion.section(u'.', -1));
    dialog->selectFile(suggestion);
    dialog->open();
}

void askForText(QWidget* parent, const QString& title, const QString& label, const QStringList& choices,
                const TextAnswer& answer)
{
    auto* box = new QComboBox;
    box->setAccessibleName(title);
    box->setEditable(true);
    box->addItems(choices);
    box->clearEditText();
    box->setMinimumWidth(280);
    QDialog* dialog = smallDialog(parent, title, column({plainLabel(label), box}),
                                  QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(dialog, &QDialog::accepted, parent, [box, answer] {
        if (const QString text = box->currentText().trimmed(); !text.isEmpty())
            answer(text);
    });
    dialog->open();
    box->setFocus();
}

void showMessage(QWidget* parent, const QString& title, const QString& text)
{
    auto* sheet = new QPlainTextEdit(text);
    sheet->setAccessibleName(title);
    sheet->setReadOnly(true);
    sheet->setTabChangesFocus(true);
    QDialog* dialog = smallDialog(parent, title, column({sheet}), QDialogButtonBox::Close);
    const auto lines = int(text.count(u'\n') + text.size() / 130 + 3);
    dialog->resize(660, std::min(lines, 24) * sheet->fontMetrics().lineSpacing() + 90);
    dialog->open();
}

} // namespace proofsheet

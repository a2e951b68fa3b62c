#pragma once

#include "app/export/ExportScope.h"
#include "loaders/export/ExportOptions.h"

#include <QTabWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QTreeWidget;

namespace proofsheet {

/// The export options as controls.
class ExportForm : public QTabWidget {
    Q_OBJECT

public:
    ExportForm(const ExportScope& scope, QWidget* parent);

    Result<ExportOptions> options() const;
    bool takesOnlyChosen() const;

signals:
    void changed();

private:
    void fillBasics(QWidget* page);
    void fillClasses(QWidget* page);
    void fillRepairs(QWidget* page);
    QComboBox* addChoice(const QString& label, const QStringList& choices);
    QCheckBox* addSwitch(const QString& text);
    void showFormatOptions();

    const ExportScope& m_scope;
    QStringList m_formats;
    QFormLayout* m_form = nullptr;
    QComboBox* m_samples = nullptr;
    QComboBox* m_objects = nullptr;
    QComboBox* m_format = nullptr;
    QComboBox* m_yoloTask = nullptr;
    QComboBox* m_labelField = nullptr;
    QComboBox* m_labelColumns = nullptr;
    QComboBox* m_images = nullptr;
    QLineEdit* m_target = nullptr;
    QLineEdit* m_newSplit = nullptr;
    QCheckBox* m_crops = nullptr;
    QCheckBox* m_dropsRejected = nullptr;
    QCheckBox* m_transforms = nullptr;
    QTreeWidget* m_classes = nullptr;
    /// By the id of the check.
    QHash<QString, QCheckBox*> m_repairs;
};

} // namespace proofsheet

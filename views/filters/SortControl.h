#pragma once

#include "model/items/Browser.h"

#include <QWidget>

class QComboBox;
class QToolButton;

namespace proofsheet {

/// The order of the selection: the dataset's own, shuffled, or by any field.
class SortControl : public QWidget {
    Q_OBJECT
public:
    explicit SortControl(Browser& browser);

private:
    void refresh();

    Browser& m_browser;
    QComboBox* m_field;
    QToolButton* m_direction;
    QStringList m_names;
};

/// The fields that have any values in this snapshot, and so are worth offering in a list.
std::vector<const Field*> fieldsInUse(const Fields& fields);

} // namespace proofsheet

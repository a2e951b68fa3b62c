#pragma once

#include "model/items/Browser.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace proofsheet {

/// A row for each range in the query, and a spare one to start another.
class RangeEditor : public QWidget {
    Q_OBJECT
public:
    explicit RangeEditor(Browser& browser);

private:
    struct RangeRow {
        QWidget* widget;
        QComboBox* field;
        QLineEdit* least;
        QLineEdit* most;
    };

    void addRow();
    void refresh();
    void write(const RangeRow& row);

    Browser& m_browser;
    QStringList m_fields;
    std::vector<RangeRow> m_rows;
};

} // namespace proofsheet

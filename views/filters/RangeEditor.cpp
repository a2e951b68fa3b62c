#include "views/filters/RangeEditor.h"

#include "views/common/Widgets.h"
#include "views/filters/SortControl.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>

namespace proofsheet {

RangeEditor::RangeEditor(Browser& browser) : m_browser(browser)
{
    setLayout(column({}, {}, 4));
    connect(&browser, &Browser::shownChanged, this, &RangeEditor::refresh);
}

void RangeEditor::addRow()
{
    const RangeRow added{new QWidget, new QComboBox, new QLineEdit, new QLineEdit};
    added.field->setAccessibleName(u"Field of the range"_s);
    added.field->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    added.field->addItems(m_fields);
    for (const auto& [edit, name] : {std::pair(added.least, u"from"_s), {added.most, u"to"_s}}) {
        edit->setPlaceholderText(name);
        edit->setAccessibleName(u"Range "_s + name);
        edit->setMaximumWidth(58);
        connect(edit, &QLineEdit::editingFinished, this, [this, added] { write(added); });
    }
    connect(added.field, &QComboBox::activated, this, &RangeEditor::refresh);
    added.widget->setLayout(row({{added.field, 1}, added.least, added.most}, {}, 4));
    layout()->addWidget(added.widget);
    m_rows.push_back(added);
}

void RangeEditor::write(const RangeRow& row)
{
    const auto numberIn = [](const QLineEdit* edit) {
        bool isNumber = false;
        const double number = edit->text().toDouble(&isNumber);
        return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
    };
    if (!std::ranges::any_of(std::array{row.least, row.most}, &QLineEdit::isModified))
        return;
    row.least->setModified(false);
    row.most->setModified(false);
    m_browser.editQuery([&](query::Terms& terms) {
        terms.setRange(row.field->currentText(), {numberIn(row.least), numberIn(row.most)});
    });
}

void RangeEditor::refresh()
{
    QStringList fields;
    for (const Field* field : fieldsInUse(*m_browser.shown().fields)) {
        if (field->kind == Field::Number && field->name != "id"_L1)
            fields.insert(field->name == "area"_L1 ? 0 : fields.size(), field->name);
    }
    if (std::exchange(m_fields, fields) != fields) {
        clearLayout(layout());
        m_rows.clear();
    }
    const query::Terms terms(m_browser.shown().filter.query);
    QStringList unshown = fields;
    unshown.removeIf([&](const QString& field) { return terms.range(field) == query::Terms::Range(); });
    QStringList spare = fields;
    spare.removeIf([&](const QString& field) { return unshown.contains(field); });

    // Rows keep their fields, so that the one being typed in stays where it is.
    bool hasSpare = spare.isEmpty();
    for (size_t place = 0; place < m_rows.size() || !unshown.isEmpty() || !hasSpare; ++place) {
        if (place == m_rows.size())
            addRow();
        const RangeRow& shown = m_rows[place];
        const QString field = shown.field->currentText();
        if (!shown.widget->isVisibleTo(this)
            || (!unshown.contains(field) && (hasSpare || !spare.contains(field))))
            shown.field->setCurrentText(unshown.value(0, spare.value(0)));
        const bool isActive = unshown.removeOne(shown.field->currentText());
        shown.widget->setVisible(isActive || !std::exchange(hasSpare, true)
                                 || shown.widget->isAncestorOf(QApplication::focusWidget()));
        const query::Terms::Range range = terms.range(shown.field->currentText());
        for (const auto& [edit, bound] : {std::pair(shown.least, range.least), {shown.most, range.most}}) {
            if (!edit->isModified())
                edit->setText(bound ? exactText(*bound) : QString());
        }
    }
}

} // namespace proofsheet

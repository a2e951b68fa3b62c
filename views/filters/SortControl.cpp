#include "views/filters/SortControl.h"

#include "views/common/Theme.h"
#include "views/common/Widgets.h"

#include <QComboBox>

namespace proofsheet {
namespace {

enum FixedChoice { DatasetOrder, Shuffled, FixedChoices };

} // namespace

std::vector<const Field*> fieldsInUse(const Fields& fields)
{
    const Snapshot& snapshot = fields.snapshot();
    std::vector<const Field*> used;
    for (const Field& field : fields.all()) {
        const bool isIdle =
            (field.level == Field::Object || field.name == "objects"_L1) && snapshot.objectCount() == 0;
        const bool isAbsent =
            !field.isAttribute && QStringList{u"label"_s, u"identity"_s, u"difficult"_s}.contains(field.name);
        const bool waits = (field.needs.testFlag(Need::Predictions) && !snapshot.predictions)
                           || (field.needs.testFlag(Need::LabelCost) && !snapshot.labelCost)
                           || (field.needs & (Need::Sizes | Need::Measures | Need::Presence)
                               && !snapshot.dataset->expectsImages);
        if (!isIdle && !isAbsent && !waits && field.name != "iscrowd"_L1)
            used.push_back(&field);
    }

    return used;
}

SortControl::SortControl(Browser& browser)
    : m_browser(browser), m_field(new QComboBox), m_direction(iconButton("up", u"Reverse the order"_s))
{
    m_field->setAccessibleName(u"Sort by"_s);
    m_field->setToolTip(u"Sort by"_s);
    m_field->setMaxVisibleItems(24);
    m_field->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_field->setMinimumContentsLength(9);
    setLayout(row({m_field, m_direction}, {}, 2));

    connect(m_field, &QComboBox::activated, this, [this](int choice) {
        m_browser.setFilter({m_browser.filter().query, m_names.value(choice - FixedChoices), false,
                             choice == Shuffled ? std::optional<quint64>(1) : std::nullopt});
    });
    connect(m_direction, &QToolButton::clicked, this, [this] {
        Filter filter = m_browser.filter();
        if (filter.shuffleSeed)
            ++*filter.shuffleSeed;
        else
            filter.descending = !filter.descending;
        m_browser.setFilter(filter);
    });
    connect(&browser, &Browser::shownChanged, this, &SortControl::refresh);
}

void SortControl::refresh()
{
    std::vector<const Field*> fields = fieldsInUse(*m_browser.shown().fields);
    std::ranges::sort(
        fields, {}, [](const Field* field) { return std::pair(field->isAttribute, field->name.toLower()); });
    QStringList names;
    for (const Field* field : fields)
        names.append(field->name);
    if (std::exchange(m_names, names) != names) {
        m_field->clear();
        m_field->addItems(QStringList{u"File order"_s, u"Shuffled"_s} + names);
    }
    const Filter& filter = m_browser.shown().filter;
    m_field->setCurrentIndex(filter.shuffleSeed ? Shuffled
                             : filter.sortField.isEmpty()
                                 ? DatasetOrder
                                 : int(names.indexOf(filter.sortField)) + FixedChoices);
    m_direction->setEnabled(m_field->currentIndex() != DatasetOrder);
    m_direction->setIcon(icon(filter.shuffleSeed ? "dice" : filter.descending ? "down" : "up"));
    m_direction->setToolTip(filter.shuffleSeed ? phrase("Shuffle again (the seed is %1)", *filter.shuffleSeed)
                                               : u"Reverse the order"_s);
}

} // namespace proofsheet

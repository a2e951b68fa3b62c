#include "views/common/NumberSlider.h"

#include "model/base/Phrase.h"
#include "views/common/Widgets.h"

#include <QDoubleSpinBox>
#include <QSlider>

namespace proofsheet {

NumberSlider::NumberSlider(const QString& name, Range usual, Range allowed, int decimals, bool isOptional)
    : m_slider(new QSlider(Qt::Horizontal)),
      m_box(new QDoubleSpinBox),
      m_resolution(decimals == 0 || usual.most - usual.least > 50 ? 1 : 100)
{
    m_slider->setAccessibleName(name);
    m_slider->setRange(int(std::lround(usual.least * m_resolution)),
                       int(std::lround(usual.most * m_resolution)));
    m_slider->setPageStep(std::max(1, (m_slider->maximum() - m_slider->minimum()) / 20));
    m_box->setAccessibleName(name);
    m_box->setLocale(QLocale::c());
    m_box->setDecimals(decimals);
    m_box->setRange(allowed.least - (isOptional ? 1 : 0), allowed.most);
    m_box->setSingleStep(1 / m_resolution);
    m_box->setSpecialValueText(isOptional ? u"–"_s : QString());
    m_box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_box->setAlignment(Qt::AlignRight);
    m_box->setKeyboardTracking(false);
    m_box->setFixedWidth(fontMetrics().horizontalAdvance(u"-00.000"_s) + 12);
    setLayout(row({{m_slider, 1}, m_box}));

    connect(m_slider, &QSlider::valueChanged, this,
            [this](int position) { m_box->setValue(position / m_resolution); });
    connect(m_box, &QDoubleSpinBox::valueChanged, this, [this] {
        placeHandle();
        emit moved(value());
    });
}

std::optional<double> NumberSlider::value() const
{
    const bool isUnset = !m_box->specialValueText().isEmpty() && m_box->value() == m_box->minimum();
    return isUnset ? std::nullopt : std::optional(m_box->value());
}

void NumberSlider::setValue(std::optional<double> value)
{
    const QSignalBlocker blocker(m_box);
    m_box->setValue(value.value_or(m_box->minimum()));
    placeHandle();
}

void NumberSlider::placeHandle()
{
    const QSignalBlocker blocker(m_slider);
    m_slider->setValue(int(std::lround(m_box->value() * m_resolution)));
}

} // namespace proofsheet

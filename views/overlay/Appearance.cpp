#include "views/overlay/Appearance.h"

#include "model/items/Browser.h"

namespace proofsheet {

void Appearance::edit(const std::function<void(Values&)>& change)
{
    const Values before = m_values;
    change(m_values);
    m_values.cellSize = std::clamp(m_values.cellSize, smallestCell, largestCell);
    if (m_values != before)
        emit changed();
}

OverlayStyle Appearance::styleFor(const Browser& browser) const
{
    OverlayStyle style = browser.isOpen()
                             ? OverlayStyle::of(browser.shown().snapshot(), browser.shown().selection)
                             : OverlayStyle();
    style.layers = m_values.layers;
    style.hidesOthers = m_values.hidesOthers;
    return style;
}

} // namespace proofsheet

#pragma once

#include "views/filters/FacetModel.h"
#include "views/overlay/Appearance.h"

#include <QWidget>

namespace proofsheet {

/// Classes, attributes, tags and ranges as controls. They write the query and follow it.
class FilterPanel : public QWidget {
    Q_OBJECT
public:
    FilterPanel(Browser& browser, Appearance& appearance);

    QSize sizeHint() const override { return {236, 400}; }

private:
    FacetModel m_facets;
};

} // namespace proofsheet

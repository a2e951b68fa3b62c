#pragma once

#include <QStringList>

namespace proofsheet {

/// The order of QStringList::sort(), several times faster for the thousands of names in a folder.
void sortNames(QStringList& names);

} // namespace proofsheet

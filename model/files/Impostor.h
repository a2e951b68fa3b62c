#pragma once

#include <QByteArrayView>
#include <QString>

namespace proofsheet {

/// What a failed download left in place of a file, told from its first bytes; empty if it is none of those.
QString describeImpostor(QByteArrayView content);

} // namespace proofsheet

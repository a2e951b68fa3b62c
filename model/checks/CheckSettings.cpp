#include "model/checks/CheckSettings.h"

#include "model/base/TextError.h"
#include "model/checks/Check.h"

namespace proofsheet {

double CheckSettings::threshold(const QString& check) const
{
    return thresholds.value(check, findCheck(check.toStdString())->threshold.value);
}

Result<> CheckSettings::setThreshold(const QString& assignment)
{
    const Result<QString> id = knownCheck(assignment.section(u'=', 0, 0).trimmed());
    if (!id)
        return fail(id.error());
    const Check::Threshold& threshold = findCheck(id->toStdString())->threshold;
    if (!threshold.meaning)
        return fail(phrase("the check %1 has no threshold", *id));
    bool isNumber = false;
    const double value = assignment.section(u'=', 1).toDouble(&isNumber);
    if (!isNumber || value != std::clamp(value, 0.0, threshold.most))
        return fail(phrase("the threshold of %1 is a number from 0 to %2, as in %1=%3", *id, threshold.most,
                           threshold.value));
    thresholds[*id] = value;
    return {};
}

Result<QString> knownCheck(const QString& id)
{
    if (!findCheck(id.toLower().toStdString()))
        return fail(phrase("there is no check \"%1\".%2", id, suggestion(id, checkIds())));
    return id.toLower();
}

} // namespace proofsheet

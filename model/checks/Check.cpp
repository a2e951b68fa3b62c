#include "model/checks/Check.h"

namespace proofsheet {

QString severityName(Severity severity)
{
    return toText(std::array{"info", "warning", "error"}[size_t(severity)]);
}

void CheckRun::report(Finding finding)
{
    finding.check = m_check;
    const std::scoped_lock lock(m_mutex);
    m_findings.push_back(std::move(finding));
}

void CheckRun::reportSample(Row sample, QString message, double weight)
{
    report({.message = std::move(message), .sample = sample, .weight = weight});
}

void CheckRun::reportObject(Row object, QString message, double weight)
{
    report({.message = std::move(message),
            .sample = snapshot.object(object).sample(),
            .object = object,
            .weight = weight});
}

const std::vector<Check>& checks()
{
    static const std::vector<Check> all = [] {
        std::vector<Check> list;
        for (const auto group :
             {structureChecks, boxChecks, shapeChecks, splitChecks, pixelChecks, labelChecks, classChecks})
            std::ranges::copy(group(), std::back_inserter(list));
        std::ranges::stable_sort(list, std::greater(), &Check::severity);
        return list;
    }();
    return all;
}

const Check* findCheck(std::string_view id)
{
    const auto found = std::ranges::find(checks(), id, &Check::id);
    return found == checks().end() ? nullptr : &*found;
}

QStringList checkIds()
{
    QStringList ids;
    for (const Check& check : checks())
        ids.append(toText(check.id));
    return ids;
}

} // namespace proofsheet

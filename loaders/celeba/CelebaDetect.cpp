#include "loaders/celeba/CelebaReader.h"

#include "loaders/celeba/CelebaList.h"
#include "loaders/common/Placement.h"
#include "model/files/Path.h"

namespace proofsheet::celeba {

Detection detect(const Survey& survey)
{
    Detection detection;
    for (const Survey::Folder& folder : survey.folders) {
        // The official text files come before CSV copies of them.
        for (const QStringView extension : {u"txt", u"csv"}) {
            for (const QString& name : folder.namesOfType(extension)) {
                const std::optional<ListKind> kind = kindOf(name);
                if (!kind)
                    continue;
                const QString root = placementOf(survey, folder.path).base;
                // A second list of one kind starts a rival reading.
                auto reading = std::ranges::find_if(detection.readings, [&](const Reading& other) {
                    return other.root == root && std::ranges::count(other.paths, kind, kindOf) == 0;
                });
                if (reading == detection.readings.end())
                    reading = detection.readings.insert(reading, {root});
                reading->paths.append(path::join(folder.path, name));
            }
        }
    }
    for (Reading& reading : detection.readings)
        std::ranges::sort(reading.paths, {}, kindOf);
    return detection;
}

} // namespace proofsheet::celeba

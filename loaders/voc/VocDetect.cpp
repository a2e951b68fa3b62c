#include "loaders/voc/VocReader.h"

#include "loaders/common/Placement.h"
#include "loaders/voc/VocLists.h"
#include "model/files/Path.h"

#include <QRegularExpression>

namespace proofsheet::voc {
namespace {

bool holdsAnnotations(const Survey& survey, const Survey::Folder& folder)
{
    static const QRegularExpression root(u"<annotation[\\s>]"_s, QRegularExpression::CaseInsensitiveOption);
    constexpr int filesToTry = 8;
    int tried = 0;
    for (const QString& name : folder.namesOfType(u"xml")) {
        const QString head = QString::fromUtf8(peekText(*survey.source, path::join(folder.path, name)));
        // CVAT's own XML has an <annotations> element; a lone damaged file is claimed to say what it is.
        if (root.match(head).hasMatch() || (folder.files.size() == 1 && head.isEmpty())
            || (survey.isSingleFile && !head.contains("<annotations"_L1)))
            return true;
        if (++tried == filesToTry)
            break;
    }
    return false;
}

} // namespace

Detection detect(const Survey& survey)
{
    if (survey.isSingleFile && path::hasExtension(survey.path, u"txt")
        && isPairList(*survey.source, survey.path))
        return {{{path::parent(survey.path), {survey.path}}}};
    QStringList folders;
    QStringList nearMisses;
    for (const Survey::Folder& folder : survey.folders) {
        if (holdsAnnotations(survey, folder)) {
            folders.append(folder.path);
        } else if (path::fileName(folder.path) == u"ImageSets") {
            nearMisses.append(phrase(
                "%1 holds VOC's split lists, but the Annotations folder with the XML files is missing.",
                survey.shortName(folder.path)));
        }
    }
    return {readingsByFamily(survey, folders), nearMisses};
}

} // namespace proofsheet::voc

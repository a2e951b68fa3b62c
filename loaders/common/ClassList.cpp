#include "loaders/common/ClassList.h"

#include "loaders/common/TextFile.h"
#include "loaders/common/Tokens.h"

namespace proofsheet {

const QStringList& vocClasses()
{
    static const QStringList classes =
        u"aeroplane bicycle bird boat bottle bus car cat chair cow diningtable dog horse "
        "motorbike person pottedplant sheep sofa train tvmonitor"_s.split(u' ');
    return classes;
}

Result<QStringList> readClassList(const Source& source, const QString& path)
{
    if (path == "voc"_L1)
        return vocClasses();
    return readText(source, path).map([](const TextFile& text) {
        QStringList names;
        for (const std::string_view line : splitLines(text.view()))
            names.append(toText(line));
        return names;
    });
}

Result<> imposeClasses(Dataset& dataset, const QStringList& names)
{
    std::vector<Category> categories;
    for (const QString& name : names)
        categories.push_back({name});
    std::vector<qint32> moved;
    for (const Category& category : dataset.categories) {
        const bool isUnnamed = dataset.isFractional && category.name == QString::number(moved.size())
                               && !names.contains(category.name);
        const qsizetype place = isUnnamed && qsizetype(moved.size()) < names.size()
                                    ? qsizetype(moved.size())
                                    : names.indexOf(category.name);
        moved.push_back(qint32(place));
        if (place >= 0) {
            categories[place] = category;
            categories[place].name = names[place];
        }
    }
    const auto labels = std::ranges::find(dataset.samples.attributes, "label"_L1, &Attribute::name);
    const bool hasLabels =
        labels != dataset.samples.attributes.end() && labels->dictionary == dataset.categoryNames();
    for (qint32& code : hasLabels ? labels->codes : dataset.objects.category) {
        if (code != missingCode && moved[code] < 0)
            return fail(phrase("the dataset uses the class \"%1\", which is not in the class list",
                               dataset.categories[code].name));
        code = code == missingCode ? code : moved[code];
    }
    if (hasLabels)
        labels->dictionary = names;
    dataset.categories = std::move(categories);
    return {};
}

} // namespace proofsheet

#include "model/dataset/Dataset.h"

#include "model/base/Parallel.h"
#include "model/files/DiskSource.h"
#include "model/files/Path.h"

namespace proofsheet {
namespace {

void reserveColumns(size_t more, auto&... columns)
{
    // For a few more, the usual doubling copies less.
    ((more > columns.size() ? columns.reserve(columns.size() + more) : void()), ...);
}

} // namespace

Row SampleTable::append(const Record& record)
{
    name.append(record.name);
    id.push_back(record.id);
    imageSize.push_back(record.imageSize);
    splits.push_back(record.splits);
    file.push_back(record.file);
    imageFolder.push_back(record.imageFolder);
    return size() - 1;
}

void SampleTable::reserveMore(size_t count)
{
    reserveColumns(count, name, id, imageSize, splits, file, imageFolder);
}

Row ObjectTable::append(const Record& record)
{
    sample.push_back(record.sample);
    category.push_back(record.category);
    box.push_back(record.box);
    declaredArea.push_back(record.declaredArea);
    id.push_back(record.id);
    keypoints.push_back(record.keypoints);
    traits.push_back(record.traits);
    file.push_back(record.file);
    return size() - 1;
}

void ObjectTable::reserveMore(size_t count)
{
    reserveColumns(count, sample, category, box, declaredArea, id, keypoints, traits, file);
}

void ObjectTable::allocate(Grouping grouping)
{
    ofSample = std::move(grouping);
    // First touching this much memory is a good part of the time that opening takes.
    const auto resize = [count = ofSample.total()](auto&... columns) { (columns.resize(count), ...); };
    parallelInvoke(
        {[&] { resize(box); }, [&] { resize(sample, category, declaredArea, id, keypoints, traits, file); }});
}

QStringList Dataset::categoryNames() const
{
    QStringList names;
    for (const Category& category : categories)
        names.append(category.name);
    return names;
}

qsizetype Dataset::findSplit(const QString& name) const
{
    const auto found = std::ranges::find_if(
        splits, [&](const QString& split) { return split.compare(name, Qt::CaseInsensitive) == 0; });
    return found == splits.end() ? splits.indexOf(standardSplit(name)) : found - splits.begin();
}

QStringList Dataset::captionsOf(Row sample) const
{
    QStringList texts;
    for (const Row caption : samples.captionsOf[sample])
        texts.append(samples.captions.text(caption));
    return texts;
}

Result<SampleShapes> Dataset::shapes(Row sample, QSize imageSize) const
{
    if (!records || (isFractional && imageSize.isEmpty()))
        return SampleShapes{std::vector<Shape>(objects.ofSample[sample].size())};
    Result<SampleShapes> read = records->shapes(*this, sample);
    if (read && isFractional) {
        for (Shape& shape : read->objects)
            shape.movePoints(QTransform::fromScale(imageSize.width(), imageSize.height()));
    }
    return read;
}

Result<> Dataset::confirmUnchanged() const
{
    Progress unwatched;
    static constexpr size_t batchSize = 256;
    return parallelSteps(files.size() / batchSize + 1, unwatched, {}, [this](size_t batch) -> Result<> {
        const std::span rest = std::span(files).subspan(batch * batchSize);
        const std::span some = rest.first(std::min(rest.size(), batchSize));
        const SourcePtr near =
            some.size() < batchSize ? source : nearFolder(source, path::parent(some.front().path));
        for (const SourceFile& file : some) {
            if (Result<> same = near->confirmUnchanged(file.path, file.stamp); !same)
                return same;
        }
        return {};
    });
}

} // namespace proofsheet

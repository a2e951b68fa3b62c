#include "model/review/Tags.h"

#include "model/dataset/HashIndex.h"
#include "model/files/Path.h"
#include "model/images/ImageFinder.h"

namespace proofsheet {
namespace {

/// The path that a sample is known by when its images are not inside the dataset.
QString portableImageKey(const Dataset& dataset, Row sample)
{
    return path::join(dataset.images->folders()[dataset.samples.imageFolder[sample]].label,
                      dataset.samples.name.text(sample));
}

QString imageKey(const Dataset& dataset, Row sample)
{
    if (!path::isInside(dataset.images->folders()[dataset.samples.imageFolder[sample]].path, dataset.root))
        return portableImageKey(dataset, sample);
    return path::relative(dataset.images->expectedPath(dataset.samples, sample), dataset.root);
}

std::vector<double> boxKey(const ObjectTable& objects, Row object)
{
    const std::optional<Box> box =
        objects.fractionalBox.empty() ? objects.boxOf(object) : objects.fractionalBox[object];
    return box && box->isFinite() ? std::vector{box->x, box->y, box->width, box->height}
                                  : std::vector<double>();
}

TagTarget targetOf(const Dataset& dataset, Row object)
{
    const ObjectTable& objects = dataset.objects;
    const RowRange siblings = objects.ofSample[objects.sample[object]];
    TagTarget target{imageKey(dataset, objects.sample[object])};
    const SourceId id = objects.id[object];
    if (id != noId
        && std::count(objects.id.begin() + siblings.first, objects.id.begin() + siblings.past, id) == 1)
        target.id = dataset.idTexts->text(id);
    if (!target.id.isEmpty())
        return target;
    target.className = dataset.categories[objects.category[object]].name;
    target.box = boxKey(objects, object);
    for (const Row earlier : RowRange{siblings.first, object})
        target.copy +=
            objects.category[earlier] == objects.category[object] && boxKey(objects, earlier) == target.box
                ? 1
                : 0;
    return target;
}

/// From one kind of key to the samples that have it. It is built at the first question.
class SampleKeys {
public:
    using KeyOf = QString (*)(const Dataset&, Row);

    SampleKeys(const Dataset& dataset, KeyOf keyOf) : m_dataset(dataset), m_keyOf(keyOf) {}

    std::vector<Row> samplesWith(const QString& key)
    {
        if (!m_index)
            m_index.emplace(m_dataset.samples.size(),
                            [this](Row sample) { return qHash(m_keyOf(m_dataset, sample)); });
        std::vector<Row> samples;
        m_index->forEachRow(qHash(key), [&](Row sample) {
            if (m_keyOf(m_dataset, sample) == key)
                samples.push_back(sample);
        });
        return samples;
    }

private:
    const Dataset& m_dataset;
    KeyOf m_keyOf;
    std::optional<HashIndex> m_index;
};

class Resolver {
public:
    explicit Resolver(const Dataset& dataset) : m_dataset(dataset) {}

    /// Samples or objects, as the target is.
    std::vector<Row> rowsOf(const TagTarget& target)
    {
        std::vector<Row> rows;
        for (const Row sample : samplesOf(target.image)) {
            const Row row = target.isObject() ? objectIn(sample, target) : sample;
            if (row != noRow)
                rows.push_back(row);
        }
        return rows;
    }

private:
    /// A tag that was given while the images were elsewhere still finds its sample.
    std::vector<Row> samplesOf(const QString& image)
    {
        if (std::vector<Row> samples = m_keys.samplesWith(image); !samples.empty())
            return samples;
        return m_portableKeys.samplesWith(image);
    }

    Row objectIn(Row sample, const TagTarget& target) const
    {
        const ObjectTable& objects = m_dataset.objects;
        const std::optional<SourceId> id =
            target.id.isEmpty() ? std::nullopt : m_dataset.idTexts->find(target.id.toStdString());
        int copy = 0;
        for (const Row object : objects.ofSample[sample]) {
            const bool isIt = !target.id.isEmpty()
                                  ? id == objects.id[object]
                                  : m_dataset.categories[objects.category[object]].name == target.className
                                        && boxKey(objects, object) == target.box && copy++ == target.copy;
            if (isIt)
                return object;
        }
        return noRow;
    }

    const Dataset& m_dataset;
    SampleKeys m_keys{m_dataset, imageKey};
    SampleKeys m_portableKeys{m_dataset, portableImageKey};
};

MarkedRows combined(const MarkedRows& a, const MarkedRows& b, const auto& setOperation)
{
    MarkedRows result;
    setOperation(a.samples, b.samples, std::back_inserter(result.samples));
    setOperation(a.objects, b.objects, std::back_inserter(result.objects));
    return result;
}

QStringList holding(const std::map<QString, MarkedRows>& tags, std::vector<Row> MarkedRows::*level, Row row)
{
    QStringList names;
    for (const auto& [tag, rows] : tags) {
        if (std::ranges::binary_search(rows.*level, row))
            names.append(tag);
    }
    return names;
}

} // namespace

Tags Tags::resolve(const Review& review, const Dataset& dataset)
{
    Tags tags;
    Resolver resolver(dataset);
    for (const auto& [tag, targets] : review.tags) {
        MarkedRows& marked = tags.rows[tag];
        for (const TagTarget& target : targets) {
            const std::vector<Row> found = resolver.rowsOf(target);
            std::ranges::copy(found, std::back_inserter(target.isObject() ? marked.objects : marked.samples));
            if (found.empty())
                tags.unmatched.emplace_back(tag, target);
        }
        marked.tidy();
    }
    return tags;
}

QStringList Tags::names() const
{
    QStringList result{keepTag(), rejectTag()};
    for (const auto& [tag, marked] : rows) {
        if (!marked.empty() && !result.contains(tag))
            result.append(tag);
    }
    return result;
}

const MarkedRows& Tags::rowsOf(const QString& tag) const
{
    static const MarkedRows none;
    const auto found = rows.find(tag);
    return found == rows.end() ? none : found->second;
}

QStringList Tags::ofSample(Row sample) const
{
    return holding(rows, &MarkedRows::samples, sample);
}
QStringList Tags::ofObject(Row object) const
{
    return holding(rows, &MarkedRows::objects, object);
}

std::vector<TagChange> Tags::changesFor(TagChange wish) const
{
    wish.rows.tidy();
    for (const QString& name : names()) {
        if (name.compare(wish.tag, Qt::CaseInsensitive) == 0)
            wish.tag = name;
    }
    const auto removal = [&](const QString& tag) {
        return TagChange{tag, false, combined(wish.rows, rowsOf(tag), std::ranges::set_intersection)};
    };
    std::vector changes{
        wish.adds
            ? TagChange{wish.tag, true, combined(wish.rows, rowsOf(wish.tag), std::ranges::set_difference)}
            : removal(wish.tag)};
    if (wish.adds && (wish.tag == keepTag() || wish.tag == rejectTag()))
        changes.push_back(removal(wish.tag == keepTag() ? rejectTag() : keepTag()));
    std::erase_if(changes, [](const TagChange& change) { return change.rows.empty(); });
    return changes;
}

void Tags::apply(const TagChange& change)
{
    MarkedRows& marked = rows[change.tag];
    marked = change.adds ? combined(marked, change.rows, std::ranges::set_union)
                         : combined(marked, change.rows, std::ranges::set_difference);
}

void storeChange(const TagChange& change, const Dataset& dataset, Review& review)
{
    std::set<TagTarget>& targets = review.tags[change.tag];
    if (change.adds) {
        for (const Row sample : change.rows.samples)
            targets.insert(targets.end(), {imageKey(dataset, sample)});
        for (const Row object : change.rows.objects)
            targets.insert(targetOf(dataset, object));
        return;
    }
    Resolver resolver(dataset);
    std::erase_if(targets, [&](const TagTarget& target) {
        return std::ranges::any_of(resolver.rowsOf(target), [&](Row row) {
            return std::ranges::binary_search(target.isObject() ? change.rows.objects : change.rows.samples,
                                              row);
        });
    });
}

} // namespace proofsheet

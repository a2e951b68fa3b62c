#include "loaders/coco/CocoWriter.h"

#include "loaders/export/Numbers.h"
#include "model/geometry/RunText.h"

namespace proofsheet::coco {
namespace {

QByteArray segmentationOf(const SceneObject& object)
{
    if (const std::optional<Mask>& mask = object.shape.mask) {
        const std::vector<qint64> runs = mask->runs();
        // As in the official files, crowds have their counts as plain numbers.
        const QByteArray counts = object.crowd
                                      ? json::numberList(std::vector<double>(runs.begin(), runs.end()))
                                      : json::quotedText(toText(encodeRuns(runs)));
        return json::objectOf({{"size", json::numberList(std::array<double, 2>{
                                            double(mask->size().height()), double(mask->size().width())})},
                               {"counts", counts}});
    }
    QByteArrayList rings;
    for (const QPolygonF& polygon : object.shape.polygons) {
        std::vector<double> numbers;
        for (const QPointF point : polygon)
            numbers.insert(numbers.end(), {point.x(), point.y()});
        rings.append(json::numberList(numbers));
    }
    return json::joined(rings);
}

QByteArray attributesOf(const std::vector<Attribute>& attributes, Row row, const ExportJob& job)
{
    QByteArrayList members;
    for (const Attribute& attribute : attributes) {
        const QVariant value = attribute.value(row);
        const bool isRenamed = &attribute == job.dataset.labels() && attribute.kind == Attribute::Kind::Text
                               && job.options.labelField.isEmpty();
        if (value.isValid() && attribute.name != "iscrowd"_L1)
            members.append(json::quotedText(attribute.name) + ':'
                           + json::spelledValue(isRenamed ? job.labelOf(row) : value));
    }
    return members.isEmpty() ? QByteArray() : json::joined(members, '{');
}

/// Builds COCO from any dataset's scenes. Ids that the source has are kept while they are unique.
class Converter {
public:
    explicit Converter(ExportJob& job)
        : m_job(job), m_images(job.subset.items.size()), m_annotations(job.subset.items.size())
    {}

    Result<> write()
    {
        using enum ExportJob::Holds;
        if (Result<> begun = m_job.beginConversion(Boxes | Masks | Keypoints | Captions | ObjectAttributes
                                                       | SampleAttributes | Ids | Crowds,
                                                   ExportJob::Frame::Stored);
            !begun)
            return begun;
        chooseIds();
        for (const ExportItem& item : m_job.subset.items)
            m_names.append(m_job.placeImage(item, imageFolderFor(item.mainSplit), ExportJob::KeepsFolders));
        Result<> done = m_job.forEachScene([this](const ExportItem& item, const Scene& scene) {
            spell(item, scene);
            return Result<>();
        });
        for (const QString& split : m_job.subset.mainSplits())
            done = done.and_then([&] { return writeSplit(split); });
        return done;
    }

private:
    /// The source's ids if they are all positive numbers and all different, else 1, 2, 3, ….
    std::vector<SourceId> idsOrNumbers(std::vector<SourceId> ids, const char* what, SourceId lowest = 1)
    {
        const QSet<SourceId> distinct(ids.begin(), ids.end());
        if (size_t(distinct.size()) == ids.size()
            && std::ranges::all_of(ids, [&](SourceId id) { return id >= lowest; }))
            return ids;
        m_job.change(phrase("%1 ids renumbered", what), qint64(ids.size()) - std::ranges::count(ids, noId));
        std::iota(ids.begin(), ids.end(), 1);
        return ids;
    }

    void chooseIds()
    {
        std::vector<SourceId> ids;
        std::ranges::transform(m_job.subset.classes, std::back_inserter(ids), &Category::id);
        m_categoryIds = idsOrNumbers(std::exchange(ids, {}), "category", 0);
        for (const ExportItem& item : m_job.subset.items)
            ids.push_back(m_job.dataset.samples.id[item.sample]);
        m_imageIds = idsOrNumbers(std::exchange(ids, {}), "image", 0);
        std::vector<Row> objects;
        for (const Row object : rowsUpTo(m_job.subset.objects.size())) {
            if (m_job.subset.has(object, Subset::Kept)) {
                objects.push_back(object);
                ids.push_back(m_job.snapshot.isPrediction(object) ? noId : m_job.dataset.objects.id[object]);
            }
        }
        ids = idsOrNumbers(std::move(ids), "annotation");
        m_objectIds.resize(m_job.subset.objects.size());
        for (size_t i = 0; i < objects.size(); ++i)
            m_objectIds[objects[i]] = ids[i];
    }

    void spell(const ExportItem& item, const Scene& scene)
    {
        const Row place = m_job.subset.itemOf[item.sample];
        const QByteArray imageId = QByteArray::number(m_imageIds[place]);
        json::Edits image{{"id", imageId}, {"file_name", json::quotedText(m_names.at(place))}};
        if (!scene.size.isEmpty())
            image.insert(image.end(), {{"width", QByteArray::number(scene.size.width())},
                                       {"height", QByteArray::number(scene.size.height())}});
        if (const QByteArray attributes = attributesOf(m_job.dataset.samples.attributes, item.sample, m_job);
            !attributes.isEmpty())
            image.emplace_back("attributes", attributes);
        m_images[place] = json::objectOf(image);

        QByteArrayList records;
        for (const SceneObject& object : scene.objects) {
            if (!m_job.acceptsBox(object, true))
                continue;
            json::Edits record{{"id", QByteArray::number(m_objectIds[object.row])},
                               {"image_id", imageId},
                               {"category_id", QByteArray::number(m_categoryIds[object.category])},
                               {"iscrowd", object.crowd ? "1" : "0"}};
            std::ranges::move(geometryOf(object, scene.size), std::back_inserter(record));
            if (!object.shape.coversPixels())
                record.emplace_back("segmentation", "[]");
            if (object.score)
                record.emplace_back("score", spelled(*object.score));
            else if (const QByteArray attributes =
                         attributesOf(m_job.dataset.objects.attributes, object.row, m_job);
                     !attributes.isEmpty())
                record.emplace_back("attributes", attributes);
            records.append(json::objectOf(record));
        }
        m_annotations[place] = records.join(",\n");
    }

    QByteArray spellCategory(size_t place) const
    {
        const Category& category = m_job.subset.classes[place];
        json::Edits record{{"id", QByteArray::number(m_categoryIds[place])},
                           {"name", json::quotedText(category.name)},
                           {"supercategory", "\"\""}};
        if (category.keypointNames.isEmpty())
            return json::objectOf(record);
        QByteArrayList names;
        std::ranges::transform(category.keypointNames, std::back_inserter(names), json::quotedText);
        QByteArrayList bones;
        for (const auto& [from, to] : category.skeleton)
            bones.append(json::numberList(std::array{from + 1.0, to + 1.0}));
        record.insert(record.end(), {{"keypoints", json::joined(names)}, {"skeleton", json::joined(bones)}});
        return json::objectOf(record);
    }

    std::vector<QByteArray> spellCaptions() const
    {
        std::vector<QByteArray> captions(m_images.size());
        const SampleTable& samples = m_job.dataset.samples;
        for (size_t place = 0; place < captions.size(); ++place) {
            for (const Row caption : samples.captionsOf[m_job.subset.items[place].sample]) {
                captions[place] +=
                    (captions[place].isEmpty() ? "" : ",\n")
                    + json::objectOf({{"id", QByteArray::number(caption + 1)},
                                      {"image_id", QByteArray::number(m_imageIds[place])},
                                      {"caption", json::quotedText(samples.captions.text(caption))}});
            }
        }
        return captions;
    }

    Result<> writeSplit(const QString& split)
    {
        const Result<> written = writeFile(FileRole::Instances, split, m_annotations);
        return written && m_job.dataset.samples.captions.size() > 0
                   ? writeFile(FileRole::Captions, split, spellCaptions())
                   : written;
    }

    Result<> writeFile(FileRole::Kind kind, const QString& split, const std::vector<QByteArray>& annotations)
    {
        Output::Stream stream(m_job.output, annotationPathFor(kind, split));
        stream.append(R"({"info":{},"licenses":[],)");
        ArrayWriter categories(stream, "categories");
        for (size_t place = 0; place < m_categoryIds.size() && kind == FileRole::Instances; ++place)
            categories.add(spellCategory(place));
        categories.finish();
        for (const auto& [key, records] :
             {std::pair("images", &std::as_const(m_images)), std::pair("annotations", &annotations)}) {
            stream.append(",");
            ArrayWriter array(stream, key);
            for (size_t place = 0; place < records->size(); ++place) {
                if (m_job.subset.items[place].mainSplit == split)
                    array.add((*records)[place]);
            }
            array.finish();
        }
        stream.append("}\n");
        return stream.close();
    }

    ExportJob& m_job;
    QStringList m_names;
    std::vector<SourceId> m_categoryIds;
    std::vector<SourceId> m_imageIds;
    std::vector<SourceId> m_objectIds;
    std::vector<QByteArray> m_images;
    std::vector<QByteArray> m_annotations;
};

} // namespace

QString annotationPathFor(FileRole::Kind kind, const QString& split)
{
    return phrase("annotations/%1%2.json", prefixOf(kind), split.isEmpty() ? split : u'_' + split);
}

QString imageFolderFor(const QString& split)
{
    return split.isEmpty() ? u"images"_s : split;
}

json::Edits geometryOf(const SceneObject& object, QSize imageSize)
{
    const Shape& shape = object.shape;
    const Box box = object.box.value_or(Box::from(object.extent()));
    const double area = shape.mask || (shape.coversPixels() && !imageSize.isEmpty())
                            ? double(shape.pixels(imageSize).area())
                            : box.area();
    json::Edits members{{"bbox", json::numberList(std::array{box.x, box.y, box.width, box.height})},
                        {"area", spelled(area)}};
    if (shape.coversPixels())
        members.emplace_back("segmentation", segmentationOf(object));
    if (shape.keypoints.empty())
        return members;
    std::vector<double> numbers;
    for (const Keypoint& keypoint : shape.keypoints) {
        const QPointF position = keypoint.isLabelled() ? keypoint.position : QPointF();
        numbers.insert(numbers.end(), {position.x(), position.y(), double(keypoint.visibility)});
    }
    members.emplace_back("keypoints", json::numberList(numbers));
    members.emplace_back(
        "num_keypoints",
        QByteArray::number(qint64(std::ranges::count_if(shape.keypoints, &Keypoint::isLabelled))));
    return members;
}

Result<> convert(ExportJob& job)
{
    return Converter(job).write();
}

Result<> write(ExportJob& job)
{
    Result<> written = job.isSameFormat() ? copyRecords(job) : convert(job);
    // Detection takes a folder beside the annotations as the sign of a split with an unusual name.
    for (const QString& split : job.subset.mainSplits())
        written = written.and_then([&] { return job.output.makeFolder(imageFolderFor(split)); });
    return written;
}

} // namespace proofsheet::coco

#include "loaders/voc/VocReader.h"

#include "loaders/common/ClassList.h"
#include "loaders/common/DatasetBuilder.h"
#include "loaders/common/Manifest.h"
#include "loaders/common/Placement.h"
#include "loaders/common/Tokens.h"
#include "loaders/voc/VocBatch.h"
#include "loaders/voc/VocRecords.h"
#include "loaders/voc/VocXml.h"
#include "model/base/InOrder.h"
#include "model/files/Path.h"

namespace proofsheet::voc {
namespace {

/// From each image's stem to its name, or with `fullPaths` to its path.
QHash<QString, QString> imagesByStem(const Survey& survey, const QString& folder, bool fullPaths)
{
    QHash<QString, QString> images;
    for (const QString& name : folder.isEmpty() ? QStringList() : survey.listing(folder).images)
        images.insert(path::stem(name).toString(), fullPaths ? path::join(folder, name) : name);
    return images;
}

/// The XML files that one of PaddleDetection's lists names.
Result<QStringList> filesInPairList(const Source& source, const QString& list)
{
    return readText(source, list).map([&](const TextFile& text) {
        QStringList files;
        for (std::string_view row : splitLines(text.view())) {
            takeWord(row);
            if (QString file = path::join(path::parent(list), toText(tidyImageName(trimmed(row))));
                source.isFile(file))
                files.append(std::move(file));
        }
        files.removeDuplicates();
        return files;
    });
}

bool isBelowOne(const std::optional<Box>& box)
{
    return box && (box->x < 1 || box->y < 1);
}

class Reader {
public:
    explicit Reader(const ReadContext& context) : m_context(context), m_builder(context) {}

    Result<Dataset> read()
    {
        for (const QString& place : m_context.reading.paths) {
            if (Result<> added = addCollection(place); !added)
                return fail(added.error());
        }
        if (dataset().samples.size() == 0 && m_firstFailure)
            return fail(*m_firstFailure);
        m_builder.sortCategories(m_declaredClasses);
        chooseOrigin();
        placeBoxes();
        if (m_records->maskClasses.isEmpty()) {
            const QStringList names = dataset().categoryNames();
            const auto isOfficial = [](const QString& name) { return vocClasses().contains(name); };
            m_records->maskClasses = std::ranges::all_of(names, isOfficial) ? vocClasses() : names;
        }
        dataset().records = m_records;
        return m_builder.finish();
    }

private:
    Dataset& dataset() { return m_builder.dataset; }

    Result<> addCollection(const QString& place)
    {
        const Survey& survey = m_context.survey;
        const bool isList = survey.isSingleFile && path::hasExtension(place, u"txt");
        // The files are named from here.
        const QString folder = survey.isSingleFile ? QString() : place;
        Result<QStringList> files = QStringList{place};
        if (isList)
            files = filesInPairList(m_context.source(), place);
        else if (!survey.isSingleFile)
            files = survey.listing(place).namesOfType(u"xml");
        if (!files || files->isEmpty())
            return files ? fail(u"none of the XML files that it lists is there"_s, place)
                         : fail(files.error());

        const Placement placement = placementOf(survey, path::parent(path::join(folder, files->first())));
        Collection& collection =
            m_records->collections.emplace_back(Collection{placement.base, placement.collection});
        collection.classMasks =
            imagesByStem(survey, survey.child(placement.base, u"SegmentationClass"), true);
        collection.objectMasks =
            imagesByStem(survey, survey.child(placement.base, u"SegmentationObject"), true);
        if (isList)
            collection.lists.push_back({place, path::stem(place).toString()});
        else
            collection.lists = listFilesOf(survey, placement.base);
        if (dataset().categories.empty())
            declareClasses(placement.base);
        const Row first = dataset().samples.size();
        return addSamples(folder, *files, placement).map([&] {
            findImages({first, dataset().samples.size()}, placement);
            addSplits(first, collection);
        });
    }

    void declareClasses(const QString& base)
    {
        m_records->maskClasses = declaredClasses(m_context.survey, base);
        for (const QString& name : std::as_const(m_records->maskClasses))
            m_builder.category(name.toStdString());
        m_declaredClasses = dataset().categories.size();
    }

    Result<> addSamples(const QString& folder, const QStringList& files, const Placement& placement)
    {
        const SplitSet split = m_builder.split(placement.split);
        const std::string collection = placement.collection.toStdString();
        m_builder.expectFiles(files.size());
        m_stems = {};
        m_staleNames.clear();
        const auto readBatch = [&](size_t begin, size_t end) {
            return XmlBatch::read(m_context.survey.source, folder, {files.constData() + begin, end - begin});
        };
        const auto addBatch = [&](size_t, XmlBatch batch) {
            m_builder.objectAttributes.append(batch.attributes, m_builder.objectCount());
            for (const auto& [name, object, value] : batch.furtherCells)
                m_builder.objectAttributes.set(name, m_builder.objectCount() + object, value);
            for (Result<XmlBatch::File>& file : batch.files)
                file ? addSample(batch, *file, split, collection) : noteFailure(file.error());
        };
        return parallelInBatches(files.size(), m_context.progress, u"Reading annotations"_s, readBatch,
                                 addBatch);
    }

    void noteFailure(const Error& error)
    {
        m_firstFailure = m_firstFailure.value_or(error);
        m_builder.report("record-invalid", error.message, error.file);
    }

    /// Images pair with the XML file's stem. <filename> is often stale, so it decides only when it
    /// agrees with the stem or when no image has that stem.
    void addSample(const XmlBatch& batch, XmlBatch::File& xml, SplitSet split, const std::string& collection)
    {
        const std::string& stem = xml.stem;
        const std::string given = tidyImageName(xml.imageName);
        const bool agrees = given.size() > stem.size() && stemOf(given) == stem;
        const Row file = m_builder.addFile(std::move(xml.source.path), xml.source.stamp);
        const Row sample = dataset().samples.append(
            {agrees ? given : stem + ".jpg", noId, xml.imageSize, split, file, m_builder.nextImageFolder()});
        m_stems.append(stem);
        if (!agrees)
            m_staleNames[sample] = given;
        const QHash<QString, QString>& masks = m_records->collections.back().objectMasks;
        if (xml.imageSize.isEmpty())
            m_builder.report("image-size-mismatch", u"the XML gives no size, or a size of 0"_s, {}, sample);
        const bool hasMasks = !masks.isEmpty() && masks.contains(toText(stem));
        for (const Row object : xml.objects)
            addObject(batch.objects[object], batch.classNames[object], hasMasks);
        if (!collection.empty())
            m_builder.sampleAttributes.set("collection", sample, collection);
    }

    /// The samples' names, with `replace(sample, its <filename>)` for each whose <filename> is stale.
    TextColumn namesWith(const auto& replace)
    {
        TextColumn names;
        for (const Row sample : rowsUpTo(dataset().samples.size())) {
            if (const auto stale = m_staleNames.find(sample); stale != m_staleNames.end())
                names.append(replace(sample, stale->second));
            else
                names.append(dataset().samples.name[sample]);
        }
        return names;
    }

    void findImages(RowRange samples, const Placement& placement)
    {
        TextColumn& names = dataset().samples.name;
        ImageFolder folder =
            findImageFolder(m_context, {placement.base, placement.split, {}, names, samples});
        if (folder.path.isEmpty() && !m_staleNames.empty()) {
            const TextColumn given = namesWith([](Row, const std::string& name) { return name; });
            folder = findImageFolder(m_context, {placement.base, placement.split, {}, given, samples});
        }
        if (!m_staleNames.empty()) {
            const auto images = imagesByStem(m_context.survey, folder.path, false);
            names = namesWith([&](Row sample, const std::string& given) {
                const QString other = images.value(path::stem(toText(given)).toString(), names.text(sample));
                return images.value(m_stems.text(sample - samples.first), other).toStdString();
            });
        }
        m_builder.addImageFolder(folder);
    }

    void addObject(const XmlBatch::Object& object, std::string_view name, bool hasMask)
    {
        const int traits = (object.box ? ObjectTable::HasBox : 0) | (hasMask ? ObjectTable::HasMask : 0)
                           | (object.hasPoint || object.hasParts ? ObjectTable::HasDetail : 0);
        const Row row = m_builder.addObject({.category = m_builder.category(name.empty() ? "unknown" : name),
                                             .box = object.box.value_or(Box()),
                                             .keypoints = quint16(object.hasPoint ? 1 : 0),
                                             .traits = quint8(traits)});
        if (!object.box || name.empty())
            m_builder.report("record-invalid",
                             object.box ? u"the object has no <name>"_s
                                        : u"the object has no <bndbox> with four numbers"_s,
                             {}, dataset().samples.size() - 1, row);
    }

    void addSplits(Row firstSample, const Collection& collection)
    {
        const StemIndex stems(m_stems);
        for (const ListFile& list : collection.lists) {
            if (list.split.isEmpty())
                continue;
            const Result<TextFile> text = readText(m_context.source(), list.path);
            if (!text) {
                dataset().findings.push_back(
                    {"record-invalid", text.error().message, noRow, noRow, list.path});
                continue;
            }
            m_builder.addFile(list.path, text->stamp);
            const SplitSet split = m_builder.split(list.split);
            QStringList unknown;
            for (const std::string_view row : splitLines(text->view())) {
                if (const std::optional<Row> place = stems.namedIn(row))
                    dataset().samples.splits[firstSample + *place] |= split;
                else
                    unknown.append(toText(idsInRow(row)[0]));
            }
            if (!unknown.isEmpty() && !path::hasExtension(m_context.survey.path, u"xml")) {
                dataset().findings.push_back({"reference-unknown",
                                              phrase("the list names %1 without a readable XML file: %2",
                                                     counted(unknown.size(), "image"), listed(unknown, 3)),
                                              noRow, noRow, list.path});
            }
        }
    }

    void chooseOrigin()
    {
        const ObjectTable& objects = dataset().objects;
        Row belowOne = 0;
        while (belowOne < objects.size() && !isBelowOne(objects.boxOf(belowOne)))
            ++belowOne;
        const QJsonValue exported = readManifest(m_context.source(), dataset().root).value("voc_origin"_L1);
        QString reason = u"the official rule; no minimum is below 1"_s;
        if (m_context.options.vocOrigin) {
            m_records->origin = *m_context.options.vocOrigin;
            reason = u"as asked"_s;
        } else if (exported.isDouble()) {
            m_records->origin = exported.toInt() == 0 ? 0 : 1;
            reason = phrase("as %1 says", manifestName());
        } else if (belowOne < objects.size()) {
            m_records->origin = 0;
            const QString& file = dataset().files[objects.file[belowOne]].path;
            reason = phrase("%1 has a minimum below 1", path::relative(file, dataset().root));
        }
        dataset().notes.append(phrase("Coordinates are read as %1-based (%2).", m_records->origin, reason));
    }

    void placeBoxes()
    {
        ObjectTable& objects = dataset().objects;
        for (const Row row : rowsUpTo(objects.size())) {
            const std::optional<Box> given = objects.boxOf(row);
            if (!given)
                continue;
            objects.box[row] = countedFrom(m_records->origin, *given);
            // By the 1-based rule such a box is a pixel wide, but most training code makes it empty.
            if (objects.box[row].isProper() && !given->isProper())
                m_builder.report("box-empty", u"the box's maximum is not above its minimum"_s, {},
                                 objects.sample[row], row);
        }
    }

    const ReadContext& m_context;
    DatasetBuilder m_builder;
    std::shared_ptr<VocRecords> m_records = std::make_shared<VocRecords>();
    /// Of the XML files of the collection that is being read.
    TextColumn m_stems;
    /// By sample, each <filename> in that collection that disagrees with the stem.
    std::map<Row, std::string> m_staleNames;
    size_t m_declaredClasses = 0;
    std::optional<Error> m_firstFailure;
};

} // namespace

Result<Dataset> read(const ReadContext& context)
{
    return Reader(context).read();
}

} // namespace proofsheet::voc

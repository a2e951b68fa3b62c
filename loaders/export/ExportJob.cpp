#include "loaders/export/ExportJob.h"

#include "model/base/Parallel.h"
#include "model/files/Path.h"
#include "model/images/ImageFinder.h"

#include <bit>
#include <set>

namespace proofsheet {

void ExportJob::add(ExportReport::Counts& counts, const QString& what, qint64 count)
{
    const std::scoped_lock lock(m_mutex);
    if (count > 0)
        counts[what] += count;
}

void ExportJob::note(const QString& sentence)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_report.notes.contains(sentence))
        m_report.notes.append(sentence);
}

ExportReport ExportJob::report() const
{
    ExportReport report = m_report;
    report.format = options.format;
    report.samples = qint64(subset.items.size());
    report.objects = qint64(subset.objects.size()) - std::ranges::count(subset.objects, 0);
    report.missingImages =
        dataset.expectsImages ? std::ranges::count(subset.items, false, &ExportItem::hasImage) : 0;
    for (qsizetype split = 0; split < subset.splits.size(); ++split) {
        if (const auto count = std::ranges::count_if(
                subset.items, [&](const ExportItem& item) { return (item.splits & splitBit(split)) != 0; }))
            report.splits.emplace_back(subset.splits[split], count);
    }
    report.files = output.files();
    report.bytes = output.bytes();
    report.notes.sort();
    return report;
}

Result<> ExportJob::beginConversion(int holds, Frame frame)
{
    // A transform writes its images as they are shown, with no tag left to disagree about.
    m_frame =
        options.transform.isActive() && options.images != ExportOptions::Images::None ? Frame::AsRead : frame;
    if (m_frame == Frame::Stored)
        manifest["exif_frame"_L1] = u"stored"_s;
    countLosses(holds);
    return holds & Boxes ? readHeaders() : Result<>();
}

void ExportJob::countLosses(int holds)
{
    const auto loseUnless = [&](Holds held, const QString& what, const auto& rows, const auto& has) {
        lose(what, holds & held ? 0 : std::ranges::count_if(rows, has));
    };
    std::vector<Row> objects;
    for (const Row object : rowsUpTo(snapshot.truthCount())) {
        const bool isCrowd = dataset.objects.has(object, ObjectTable::Crowd);
        if (subset.has(object, Subset::Kept) && isCrowd && holds & Boxes && !(holds & Crowds)) {
            lose(u"crowd objects"_s);
            dropObject(object);
        }
        if (subset.has(object, Subset::Kept))
            objects.push_back(object);
    }
    const ObjectTable& table = dataset.objects;
    loseUnless(Boxes, u"boxes"_s, objects,
               [&](Row object) { return table.has(object, ObjectTable::HasBox) || dataset.isFractional; });
    loseUnless(Masks, u"masks and polygons"_s, objects,
               [&](Row object) { return table.has(object, ObjectTable::HasMask); });
    loseUnless(Keypoints, u"objects' keypoints"_s, objects,
               [&](Row object) { return table.keypoints[object] > 0; });
    loseUnless(Ids, u"annotation ids"_s, objects, [&](Row object) { return table.id[object] != noId; });
    for (const Attribute& attribute : table.attributes) {
        if (!(holds & ObjectAttributes) && attribute.name != "iscrowd"_L1 && attribute.name != "derived"_L1)
            loseValuesOf(attribute);
    }
    for (const Attribute& attribute : dataset.samples.attributes) {
        if (!(holds & (&attribute == labelSource() ? Labels | SampleAttributes : SampleAttributes)))
            loseValuesOf(attribute);
    }
    if (!(holds & OverlappingSplits))
        loseFurtherSplits();
    for (const ExportItem& item : holds& Captions ? std::span<ExportItem>() : subset.items)
        lose(u"captions"_s, dataset.samples.captionsOf[item.sample].size());
    m_holds = holds;
}

void ExportJob::loseValuesOf(const Attribute& attribute)
{
    const bool isOfSamples = std::ranges::any_of(
        dataset.samples.attributes, [&](const Attribute& other) { return &other == &attribute; });
    qint64 count = 0;
    for (const Row row : rowsUpTo(isOfSamples ? dataset.samples.size() : dataset.objects.size()))
        count += (isOfSamples ? subset.item(row) != nullptr : subset.has(row, Subset::Kept))
                         && attribute.value(row).isValid()
                     ? 1
                     : 0;
    lose(u"values of the attribute "_s + attribute.name, count);
}

void ExportJob::loseFurtherSplits()
{
    lose(u"samples' places in further splits"_s,
         std::ranges::count_if(subset.items,
                               [](const ExportItem& item) { return std::popcount(item.splits) > 1; }));
}

bool ExportJob::acceptsBox(const SceneObject& object, bool shapeSuffices)
{
    const Shape& shape = object.shape;
    if (object.box
            ? object.box->isFinite()
            : shapeSuffices && (shape.coversPixels() || shape.keypointBounds() || !shape.lines.empty()))
        return true;
    lose(dataset.isFractional ? u"objects of images whose size is not known"_s
                              : u"objects without a usable box"_s);
    dropObject(object.row);
    return false;
}

bool ExportJob::movesShapes(const ExportItem& item) const
{
    const RowRange objects = dataset.objects.ofSample[item.sample];
    return options.transform.isActive()
           || std::any_of(subset.objects.begin() + objects.first, subset.objects.begin() + objects.past,
                          [](quint8 state) { return state & Subset::Clipped; });
}

void ExportJob::turnIntoFrame(Scene& scene, const ExportItem& item)
{
    if (m_frame == Frame::AsRead || !item.header || !item.header->orientation)
        return;
    const bool isUpright =
        item.header->isShownUpright(dataset.samples.imageSize[item.sample], dataset.exifFrame);
    if (isUpright == (m_frame == Frame::Upright))
        return;
    const QTransform upright = item.header->uprightFromStored();
    const op::Warp turn{isUpright ? upright.inverted() : upright,
                        isUpright ? item.header->storedSize : item.header->uprightSize()};
    for (SceneObject& object : scene.objects) {
        const std::optional<Box> box = object.box;
        transformObject(object, turn, scene.size, {}, false);
        if (box)
            object.box = Box::from(turn.transform.mapRect(box->rect()));
    }
    scene.size = turn.size;
    change(phrase("images with an EXIF orientation, whose coordinates were turned into the %1 frame",
                  isUpright ? "stored" : "upright"));
}

Result<Scene> ExportJob::sceneOf(const ExportItem& item)
{
    Scene scene = loadScene(snapshot, item.sample,
                            {.withPixels = false, .withOutlines = false, .knownSize = item.size});
    if (scene.shapeProblem && !scene.shapeProblem->file.isEmpty())
        return fail(*scene.shapeProblem);
    const auto keepOnly = [&](const auto& survives, const QString& reason) {
        std::vector<SceneObject> kept;
        for (SceneObject& object : scene.objects) {
            if (survives(object)) {
                kept.push_back(std::move(object));
            } else if (subset.has(object.row, Subset::Kept)) {
                dropObject(object.row);
                change(reason);
            }
        }
        scene.objects = std::move(kept);
    };
    keepOnly(
        [&](SceneObject& object) {
            return subset.has(object.row, Subset::Kept)
                   && (!subset.has(object.row, Subset::Clipped)
                       || transformObject(object, op::Crop{{QPoint(), scene.size}}, scene.size, {}, false));
        },
        u"objects left out that lay wholly outside their image"_s);

    if (options.transform.isActive() && dataset.expectsImages) {
        if (scene.size.isEmpty())
            return fail(phrase("%1 cannot be transformed: its image is missing and it declares no size; "
                               "leave such samples out with the repair image-missing",
                               dataset.samples.name[item.sample]));
        Result<Scene> moved = transformScene(scene, options.transform, dataset);
        if (!moved)
            return moved;
        keepOnly([&](const SceneObject& object) { return moved->object(object.row); },
                 u"objects left out that the transform takes out of the picture"_s);
        scene = std::move(*moved);
    }
    turnIntoFrame(scene, item);
    for (SceneObject& object : scene.objects) {
        object.category = subset.classOf[object.category];
        lose(u"parts and lines"_s,
             m_holds & Parts ? 0 : qint64(object.shape.parts.size() + object.shape.lines.size()));
        lose(u"broken shapes"_s,
             isSameFormat() && !movesShapes(item)
                 ? 0
                 : std::ranges::count_if(object.shape.faults, [](const ShapeFault& fault) {
                       return fault.check != "keypoint-count"_L1;
                   }));
    }
    lose(u"class masks"_s, !isSameFormat() && !scene.regions.empty() ? 1 : 0);
    return scene;
}

Result<> ExportJob::forEachScene(const std::function<Result<>(const ExportItem&, Scene&)>& visit)
{
    return parallelSteps(subset.items.size(), progress, u"Writing annotations"_s, [&](size_t place) {
        return sceneOf(subset.items[place]).and_then([&](Scene scene) {
            return visit(subset.items[place], scene);
        });
    });
}

const Attribute* ExportJob::labelSource() const
{
    return options.labelField.isEmpty() ? dataset.labels()
                                        : findAttribute(dataset.samples.attributes, options.labelField);
}

QString ExportJob::labelOf(Row sample) const
{
    const QString label = labelSource() ? displayText(labelSource()->value(sample)) : QString();
    return options.renamedClasses.value(label, label);
}

QStringList ExportJob::labelNames() const
{
    const Attribute* source = labelSource();
    if (!source)
        return {};
    QStringList names = source->kind == Attribute::Kind::Flag
                            ? QStringList{displayText(false), displayText(true)}
                            : source->dictionary;
    std::set<double> numbers;
    std::ranges::copy_if(source->numbers, std::inserter(numbers, numbers.end()),
                         [](double number) { return !std::isnan(number); });
    std::ranges::transform(numbers, std::back_inserter(names), exactText);
    names.removeIf([&](const QString& name) { return options.droppedClasses.contains(name); });
    for (QString& name : names)
        name = options.renamedClasses.value(name, name);
    names.removeDuplicates();
    return names;
}

QString ExportJob::placeImage(const ExportItem& item, const QString& folder, Naming naming, Row object)
{
    QString original = dataset.samples.name.text(item.sample);
    const bool writesFile = options.images != ExportOptions::Images::None;
    if (!writesFile && naming == KeepsFolders)
        return original;

    QStringList parts = original.split(u'/', Qt::SkipEmptyParts);
    if (naming == FlatUniqueStems || original.startsWith(u'/') || parts.contains(u".."_s)
        || original.contains(u':'))
        parts = parts.mid(parts.size() - 1);
    std::ranges::transform(parts, parts.begin(), safeName);
    QString stem = parts.join(u'/');
    QString extension = path::isImage(stem) ? stem.section(u'.', -1) : QString();
    stem.chop(extension.isEmpty() ? 0 : extension.size() + 1);
    if (object != noRow)
        stem +=
            u'_'
            + QString::number(
                object - (snapshot.isPrediction(object) ? 0 : dataset.objects.ofSample[item.sample].first));
    extension = extensionFor(item, extension, object != noRow);

    // Two records of one file may share its name; two files may not.
    const QString sourceFolder =
        item.hasImage ? QString() : QString::number(dataset.samples.imageFolder[item.sample]);
    const QString owner = naming == KeepsFolders
                              ? sourceFolder + dataset.images->expectedPath(dataset.samples, item.sample)
                              : QString::number(m_takenNames.size());
    const auto keyOf = [&](const QString& name) {
        return path::join(folder, naming == KeepsFolders ? name + u'.' + extension : name).toCaseFolded();
    };
    QString name = stem;
    for (int number = 2; m_takenNames.value(keyOf(name), owner) != owner; ++number)
        name = phrase("%1_%2", stem, QString::number(number < 10 ? number : m_takenNames.size() + number));
    const bool isPlaced = m_takenNames.contains(keyOf(name));
    m_takenNames.insert(keyOf(name), owner);
    if (object == noRow && path::stem(original) != path::stem(name + u'.' + extension))
        change(u"images renamed, to be safe or not to collide"_s);
    name += u'.' + extension;
    if (writesFile && item.hasImage && !isPlaced)
        m_placed.push_back({&item, path::join(folder, name), object});
    return name;
}

QString ExportJob::extensionFor(const ExportItem& item, const QString& given, bool isCrop) const
{
    if (item.header && (isCrop || options.transform.isActive())) {
        const bool isJpeg = item.header->type == "jpeg";
        const bool fits = isJpeg ? given.startsWith(u'j', Qt::CaseInsensitive)
                                 : given.compare(u"png", Qt::CaseInsensitive) == 0;
        return fits ? given : isJpeg ? u"jpg"_s : u"png"_s;
    }
    // The file that was found may have another extension than the dataset gives it.
    const std::optional<QString> found =
        item.hasImage ? dataset.images->find(dataset.samples, item.sample) : std::nullopt;
    if (found && path::isImage(*found))
        return found->section(u'.', -1);
    return given.isEmpty() ? u"jpg"_s : given;
}

} // namespace proofsheet

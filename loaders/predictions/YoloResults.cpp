#include "loaders/predictions/Matcher.h"

#include "loaders/yolo/YoloConfig.h"
#include "loaders/yolo/YoloRecords.h"
#include "model/base/Parallel.h"
#include "model/files/Path.h"

namespace proofsheet::predictions {
namespace {

/// Predictions are few enough to keep their polygons and keypoints.
class KeptShapes final : public Records {
public:
    std::map<Row, Shape> ofObject;

    Result<SampleShapes> shapes(const Dataset& dataset, Row sample) const override
    {
        SampleShapes shapes;
        for (const Row object : dataset.objects.ofSample[sample])
            shapes.objects.push_back(ofObject.contains(object) ? ofObject.at(object) : Shape());
        return shapes;
    }
};

struct ResultFile {
    QString path;
    Row sample = noRow;
    std::vector<yolo::Label> labels;
    size_t badRows = 0;
};

/// Other tools write "class score box", or pixels. Read as YOLO's rows, those would score 0 without a word.
Result<> confirmColumnOrder(const std::vector<ResultFile>& files)
{
    const auto sticksOut = [](const Box& box) {
        return std::min(box.x, box.y) < -0.02 || std::max(box.right(), box.bottom()) > 1.02;
    };
    qint64 rows = 0;
    qint64 inPixels = 0;
    qint64 outside = 0;
    qint64 outsideIfShifted = 0;
    for (const ResultFile& file : files) {
        for (const auto& [text, number, box, shape, score] : file.labels) {
            const double last = score.value_or(0);
            ++rows;
            inPixels += std::max(box.width, box.height) > 2 ? 1 : 0;
            outside += sticksOut(box) ? 1 : 0;
            outsideIfShifted += sticksOut({box.y, box.width - last / 2, box.height, last}) ? 1 : 0;
        }
    }
    if (2 * inPixels > rows)
        return fail(
            u"the rows are in pixels, but YOLO predictions are \"class cx cy w h score\" in fractions of the image"_s);
    if (outside >= 5 && 5 * outside > rows && 10 * outsideIfShifted < outside)
        return fail(
            u"the rows seem to be \"class score cx cy w h\", but YOLO predictions are \"class cx cy w h score\""_s);
    return {};
}

void fillObjects(std::vector<ResultFile>& files, const std::vector<qint32>& classes, Matcher& matcher,
                 Predictions& into)
{
    std::ranges::stable_sort(files, {}, &ResultFile::sample);
    std::vector<ObjectTable::Record> objects;
    std::vector<Row> owners;
    auto records = std::make_shared<KeptShapes>();
    for (ResultFile& file : files) {
        const QString name = path::fileName(file.path).toString();
        for (size_t row = 0; row < file.badRows; ++row)
            matcher.countUnusable(u"a row of "_s + name);
        for (yolo::Label& label : file.labels) {
            if (!label.confidence) {
                matcher.countUnusable(u"a row of "_s + name);
            } else if (file.sample == noRow) {
                matcher.countUnknownImage(path::stem(name).toString());
            } else if (size_t(label.classNumber) >= classes.size() || classes[label.classNumber] < 0) {
                matcher.countUnknownClass(phrase("number %1", label.classNumber));
            } else {
                ObjectTable::Record& object = objects.emplace_back(yolo::objectOf(label));
                object.sample = file.sample;
                object.category = classes[label.classNumber];
                owners.push_back(file.sample);
                into.scores.push_back(*label.confidence);
                if (object.traits != 0)
                    records->ofObject[Row(objects.size() - 1)] = std::move(label.shape);
            }
        }
    }
    ObjectTable& table = into.dataset.objects;
    table.allocate(Grouping::ofOwners(owners, into.dataset.samples.size()));
    for (const Row row : rowsUpTo(objects.size()))
        table.set(row, objects[row]);
    table.fractionalBox = std::exchange(table.box, std::vector<Box>(table.size()));
    into.dataset.isFractional = true;
    into.dataset.records = records;
}

} // namespace

Result<> readYoloResults(const Dataset& truth, Matcher& matcher, Predictions& into, Progress& progress)
{
    const Survey survey{truth.source, into.path};
    const QString folder =
        truth.source->isFolder(into.path + "/labels"_L1) ? into.path + "/labels"_L1 : into.path;
    std::vector<ResultFile> files;
    for (const QString& file : survey.listing(folder).filesOfType(u"txt")) {
        if (path::fileName(file) != u"classes.txt")
            files.push_back({file, matcher.sampleNamed(path::stem(file).toString() + ".jpg"_L1)});
    }
    qsizetype keypoints = 0;
    for (const Category& category : truth.categories)
        keypoints = std::max(keypoints, category.keypointNames.size());
    const Result<> read = parallelSteps(files.size(), progress, u"Reading predictions"_s, [&](size_t i) {
        return readText(*truth.source, files[i].path).map([&](const TextFile& text) {
            yolo::LabelFile parsed = yolo::parseLabels(text.view(), {size_t(keypoints)});
            if (!parsed.badRows.empty())
                parsed = yolo::parseLabels(text.view(), {});
            files[i].labels = std::move(parsed.labels);
            files[i].badRows = parsed.badRows.size();
        });
    });
    if (Result<> sound = read.and_then([&] { return confirmColumnOrder(files); }); !sound)
        return sound;

    QStringList names = yolo::classNamesIn(survey, folder);
    names = names.isEmpty() ? yolo::classNamesIn(survey, into.path) : names;
    std::vector<qint32> classes(names.isEmpty() ? truth.categories.size() : 0);
    std::iota(classes.begin(), classes.end(), 0);
    for (const QString& name : std::as_const(names))
        classes.push_back(matcher.classNamed(name));
    QStringList numbered = names.isEmpty() ? truth.categoryNames() : names;
    for (qsizetype i = 0; i < numbered.size(); ++i)
        numbered[i] = phrase("%1 %2", i, numbered[i]);
    into.notes.append(phrase("Images are matched by name. Class numbers follow %1: %2.",
                             names.isEmpty() ? "the dataset's own list" : "the list beside the predictions",
                             listed(numbered, 100)));
    fillObjects(files, classes, matcher, into);
    return {};
}

} // namespace proofsheet::predictions

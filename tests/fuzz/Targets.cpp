#include "loaders/roidb/Pickle.h"
#include "model/geometry/RunText.h"
#include "model/query/Completion.h"
#include "model/query/Terms.h"
#include "model/review/Tags.h"
#include "model/transforms/PipelineFile.h"
#include "tests/support/harness/CocoPieces.h"
#include "tests/support/harness/Datasets.h"

#include <nlohmann/json.hpp>

namespace proofsheet::fuzz {
namespace {

using namespace test;
using Target = std::function<void(const QByteArray&)>;

void require(bool holds, const char* what)
{
    if (!holds)
        qFatal("%s", what);
}

const Loaded& sample()
{
    static const Loaded dataset(samplePath("coco"));
    return dataset;
}

/// Opens the bytes as a dataset's only annotation file, then checks, draws and exports it.
Target asFile(const char* name)
{
    return [name](const QByteArray& bytes) {
        static const QTemporaryDir scratch;
        const QString path = scratch.filePath(u"set/"_s + toText(name));
        generator::put(path, bytes);
        Result<Opened> opened = tryOpen(path);
        Snapshot snapshot{opened ? opened->dataset : nullptr};
        Progress progress;
        if (!opened || !Supplier().supply(snapshot, Need::Findings, progress))
            return;
        for (const Row row : rowsUpTo(std::min<Row>(snapshot.dataset->samples.size(), 3)))
            loadScene(snapshot, row, {.fit = {64, 64}});
        const QStringList formats = exportFormats(*snapshot.dataset);
        std::ignore = exportSelection(snapshot, must(select({}, Fields(snapshot))),
                                      {scratch.filePath(u"out"_s), formats[bytes.size() % formats.size()]},
                                      ExportMode::DryRun, progress);
    };
}

void cutCoco(const QByteArray& bytes)
{
    const QString whole = parsedInPieces(bytes, 1 << 24);
    const QString cut = parsedInPieces(bytes, 1 + bytes.size() % 97);
    require(cut == whole || !nlohmann::json::accept(bytes.begin(), bytes.end()),
            "valid JSON depends on how it is cut");
}

void decodeRunLengths(const QByteArray& bytes)
{
    const std::optional<std::vector<qint64>> runs = decodeRuns(bytes.toStdString());
    if (const std::optional<Mask> mask = runs ? Mask::fromRuns({40, 30}, *runs) : std::nullopt) {
        require(Mask::fromRuns({40, 30}, *decodeRuns(encodeRuns(mask->runs()))) == mask,
                "the runs do not come back");
        require(mask->outline().empty() == mask->isEmpty(), "the outline does not fit the mask");
    }
}

void runQuery(const QByteArray& bytes)
{
    static const Fields fields(sample().snapshot);
    const QString text = QString::fromUtf8(bytes);
    query::complete(text, text.size() / 2, fields);
    const Result<Selection> selection = select({text}, fields);
    require(selection || selection.error().position <= text.size(), "the error points past the text");
    if (selection)
        require(select({query::Terms(text).text()}, fields).value_or(Selection()).samples
                    == selection->samples,
                "the terms mean something else");
}

void runPipeline(const QByteArray& bytes)
{
    std::ignore = pipelineFromJson(bytes);
    const Result<Pipeline> pipeline = Pipeline::parse(QString::fromUtf8(bytes));
    if (!pipeline)
        return;
    require(Pipeline::parse(pipeline->text()).value_or(Pipeline()).text() == pipeline->text(),
            "the text does not come back");
    pipeline->torchvisionCode();
    static const Scene scene = loadScene(sample().snapshot, 0, {.fit = {32, 32}});
    std::ignore = transformScene(scene, {*pipeline}, *sample(), {.draftSide = 32});
}

void readTags(const QByteArray& bytes)
{
    if (const Result<Review> review = Review::fromJson(bytes)) {
        require(Review::fromJson(review->toJson()).value_or(Review()) == *review,
                "the store does not come back");
        Tags::resolve(*review, *sample());
    }
}

/// PROOFSHEET_FUZZ names it.
const Target& chosenTarget()
{
    static const std::map<QString, Target> targets{{u"cutting"_s, cutCoco},
                                                   {u"runs"_s, decodeRunLengths},
                                                   {u"query"_s, runQuery},
                                                   {u"transform"_s, runPipeline},
                                                   {u"tags"_s, readTags},
                                                   {u"coco"_s, asFile("labels.json")},
                                                   {u"pickle"_s, asFile("val.roidb")},
                                                   {u"celeba"_s, asFile("list_attr_celeba.txt")},
                                                   {u"widerface"_s, asFile("wider_face_val_bbx_gt.txt")},
                                                   {u"yolo"_s, asFile("labels/a.txt")},
                                                   {u"csv"_s, asFile("table.csv")},
                                                   {u"voc"_s, asFile("a.xml")}};
    const auto found = targets.find(qEnvironmentVariable("PROOFSHEET_FUZZ"));
    require(found != targets.end(), "PROOFSHEET_FUZZ names no target");
    return found->second;
}

} // namespace
} // namespace proofsheet::fuzz

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size)
{
    proofsheet::fuzz::chosenTarget()(QByteArray(data, qsizetype(size)));
    return 0;
}

#ifndef PROOFSHEET_FUZZING
int main(int argc, char** argv)
{
    for (const char* path : std::span(argv, argc).subspan(1)) {
        const QByteArray bytes = proofsheet::test::contentOf(QString::fromUtf8(path));
        LLVMFuzzerTestOneInput(bytes.constData(), bytes.size());
    }
}
#endif

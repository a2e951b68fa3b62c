#include "model/checks/Check.h"

#include "model/checks/Partition.h"
#include "model/checks/PixelMeasures.h"
#include "model/files/Path.h"
#include "model/images/Decode.h"
#include "model/images/ImageFinder.h"

namespace proofsheet {
namespace {

/// Makes a check from what it says about one decoded image.
template <void (*judge)(CheckRun&, Row, const PixelMeasure&)>
void eachImage(CheckRun& run)
{
    for (const Row sample : rowsUpTo(run.samples.size())) {
        if (const PixelMeasure& measure = run.snapshot.measures->measures[sample]; measure.hasPixels())
            judge(run, sample, measure);
    }
}

ImageHeader headerOf(const PixelMeasure& measure)
{
    return {measure.type.data(),
            {measure.storedWidth, measure.storedHeight},
            QImageIOHandler::Transformations::fromInt(measure.orientation)};
}

void findCorruptImages(CheckRun& run)
{
    for (const auto& [sample, problem] : run.snapshot.measures->problems.asKeyValueRange()) {
        const bool isPartial = run.snapshot.measures->measures[sample].hasPixels();
        run.reportSample(sample, isPartial ? phrase("only part of the image decodes (%1)", problem) : problem,
                         isPartial ? 0 : 1);
    }
}

void judgeSize(CheckRun& run, Row sample, const PixelMeasure& measure)
{
    const QSize declared = run.samples.imageSize[sample];
    const QSize real = headerOf(measure).shownSize(declared, {});
    if (!declared.isEmpty() && declared != real)
        run.reportSample(sample, phrase("the image is %1 × %2, but is declared as %3 × %4", real.width(),
                                        real.height(), declared.width(), declared.height()));
}

void judgeType(CheckRun& run, Row sample, const PixelMeasure& measure)
{
    static const QHash<QString, QString> synonyms{
        {u"jpg"_s, u"jpeg"_s}, {u"jfif"_s, u"jpeg"_s}, {u"tif"_s, u"tiff"_s}};
    const QString type = toText(measure.type.data());
    const auto differs = [&](const QString& name) {
        const QString extension = name.section(u'.', -1).toLower();
        return path::isImage(name) && synonyms.value(extension, extension) != synonyms.value(type, type);
    };
    // CelebA's lists say .jpg for its PNG set too, so it is the file's own name that counts.
    if (!differs(run.samples.name.text(sample)))
        return;
    if (const std::optional<QString> file = run.dataset.images->find(run.samples, sample);
        file && differs(*file))
        run.reportSample(
            sample, phrase("the file is a %1, but is named .%2", type.toUpper(), file->section(u'.', -1)));
}

void judgeOrientation(CheckRun& run, Row sample, const PixelMeasure& measure)
{
    if (measure.orientation != 0) {
        run.reportSample(
            sample,
            phrase("an EXIF tag turns or mirrors the image; its annotations are taken to fit it %1",
                   headerOf(measure).isShownUpright(run.samples.imageSize[sample], run.dataset.exifFrame)
                       ? "upright"
                       : "as stored"));
    }
}

void judgeBlankness(CheckRun& run, Row sample, const PixelMeasure& measure)
{
    if (measure.contrast < run.threshold && measure.state == PixelMeasure::Sound)
        run.reportSample(sample,
                         phrase("the image is one even tone (grey level %1)", std::round(measure.brightness)),
                         -measure.contrast);
}

/// Digits on black and products on white are meant to be so: they have their full contrast.
bool isWashedOut(const PixelMeasure& measure)
{
    return !measure.isFeatureless() && measure.contrast < 20;
}

void judgeDarkness(CheckRun& run, Row sample, const PixelMeasure& measure)
{
    if (measure.brightness < run.threshold && isWashedOut(measure))
        run.reportSample(sample, phrase("the mean grey level is %1 of 255", std::round(measure.brightness)),
                         -measure.brightness);
}

void judgeBrightness(CheckRun& run, Row sample, const PixelMeasure& measure)
{
    if (measure.brightness > run.threshold && isWashedOut(measure))
        run.reportSample(sample, phrase("the mean grey level is %1 of 255", std::round(measure.brightness)),
                         measure.brightness);
}

void judgeSharpness(CheckRun& run, Row sample, const PixelMeasure& measure)
{
    if (measure.sharpness < run.threshold && !measure.isFeatureless())
        run.reportSample(
            sample, phrase("even its strongest edges are soft (sharpness %1)", std::round(measure.sharpness)),
            -measure.sharpness);
}

void reportGroup(CheckRun& run, std::vector<Row> group, const QString& what)
{
    QStringList names;
    for (const Row sample : std::span(group).first(std::min<size_t>(group.size(), 4)))
        names.append(run.samples.name.text(sample));
    const QString more = group.size() > 4 ? u", …"_s : QString();
    Finding finding{.message = phrase("%1 %2: %3%4", counted(qint64(group.size()), "image"), what,
                                      names.join(u", "), more),
                    .sample = group.front(),
                    .weight = double(group.size())};
    finding.moreSamples = std::move(group);
    run.report(std::move(finding));
}

std::map<quint64, std::vector<Row>> byContent(const CheckRun& run, const std::vector<Row>& group)
{
    std::map<quint64, std::vector<Row>> copies;
    for (const Row sample : group)
        copies[run.snapshot.measures->measures[sample].contentHash].push_back(sample);
    return copies;
}

void findExactDuplicates(CheckRun& run)
{
    for (const std::vector<Row>& group : run.snapshot.measures->groups) {
        for (auto& [hash, copies] : byContent(run, group)) {
            if (copies.size() > 1)
                reportGroup(run, std::move(copies), u"have the same bytes"_s);
        }
    }
}

void findNearDuplicates(CheckRun& run)
{
    for (const std::vector<Row>& group : run.snapshot.measures->groups) {
        if (byContent(run, group).size() > 1)
            reportGroup(run, group, u"show the same picture"_s);
    }
}

void findSplitLeaks(CheckRun& run)
{
    const Partition partition(run.dataset.splits);
    for (const std::vector<Row>& group : run.snapshot.measures->groups) {
        if (const QString both = partition.conflictAmong(group, run.samples); !both.isEmpty())
            reportGroup(run, group, u"put the same picture in "_s + both);
    }
}

} // namespace

std::vector<Check> pixelChecks()
{
    using enum Severity;
    std::vector<Check> list{
        {"image-corrupt", Error, "Damaged images",
         "Decoding raises an error, or gives a picture that is partly grey.", findCorruptImages},
        {"image-size-mismatch", Error, "Wrong image size",
         "Coordinates are scaled by the wrong size and miss their objects.", eachImage<judgeSize>},
        {"split-leak", Error, "The same picture in two splits",
         "The model is measured on what it was trained on.", findSplitLeaks},
        {"image-type-mismatch", Warning, "Wrong file extension",
         "Decoders that trust the extension, such as TensorFlow's, fail.", eachImage<judgeType>},
        {"image-orientation", Warning, "EXIF orientation",
         "OpenCV applies the tag and Pillow does not, so in one of them the annotations miss.",
         eachImage<judgeOrientation>},
        {"image-duplicate", Warning, "Identical images",
         "The picture weighs more than others, often with different labels.", findExactDuplicates},
        {"image-near-duplicate",
         Warning,
         "Resized or recompressed copies",
         "The picture weighs more than others, and a random split leaks it.",
         findNearDuplicates,
         nullptr,
         {5, 8, "differing bits of the 64-bit perceptual hash"}},
        {"image-blank",
         Warning,
         "Blank images",
         "There is nothing to see, so any label on it is noise.",
         eachImage<judgeBlankness>,
         nullptr,
         {2, 128, "standard deviation of the grey levels"}},
        {"image-dark",
         Warning,
         "Very dark images",
         "Its objects can hardly be seen.",
         eachImage<judgeDarkness>,
         nullptr,
         {25, 255, "mean grey level, in an image of low contrast"}},
        {"image-bright",
         Warning,
         "Very bright images",
         "Its objects can hardly be seen.",
         eachImage<judgeBrightness>,
         nullptr,
         {230, 255, "mean grey level, in an image of low contrast"}},
        {"image-blurry",
         Warning,
         "Blurry images",
         "The detail that the labels rest on may not be there.",
         eachImage<judgeSharpness>,
         nullptr,
         {35, 200, "sharpness at 224 pixels"}},
    };
    for (Check& check : list)
        check.stage = Check::Pixels;
    return list;
}

} // namespace proofsheet

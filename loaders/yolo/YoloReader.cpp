#include "loaders/yolo/YoloReader.h"

#include "loaders/common/DatasetBuilder.h"
#include "loaders/yolo/YoloConfig.h"
#include "loaders/yolo/YoloFiles.h"
#include "loaders/yolo/YoloRecords.h"
#include "model/base/InOrder.h"
#include "model/files/Path.h"

namespace proofsheet::yolo {
namespace {

/// A label file boiled down to what the columns need.
struct ParsedLabels {
    std::optional<SourceFile> file;
    /// With the class's number as the category.
    std::vector<ObjectTable::Record> objects;
    std::vector<std::pair<Row, double>> confidences;
    QStringList problems;
    bool hasCommas = false;
};

ParsedLabels parseLabelFile(const Result<TextFile>& text, PoseLayout pose)
{
    if (!text)
        return {.problems = text.error().code == Error::Code::Missing ? QStringList()
                                                                      : QStringList{text.error().message}};
    ParsedLabels parsed{.file = SourceFile{text->path, text->stamp}, .hasCommas = text->utf8.contains(',')};
    const LabelFile labels = parseLabels(text->view(), pose);
    parsed.objects.reserve(labels.labels.size());
    for (const Label& label : labels.labels) {
        if (label.confidence)
            parsed.confidences.emplace_back(parsed.objects.size(), *label.confidence);
        parsed.objects.push_back(objectOf(label));
        parsed.objects.back().category = label.classNumber;
    }
    constexpr size_t mostProblems = 20;
    for (const std::string_view row :
         std::span(labels.badRows).first(std::min(labels.badRows.size(), mostProblems))) {
        parsed.problems.append(
            phrase("line %1: the row should be a class number and %2", text->lineOf(row.data()),
                   pose.points > 0 ? phrase("a box with %1", counted(qint64(pose.points), "keypoint"))
                                   : u"a box or a polygon"_s));
    }
    return parsed;
}

class Reader {
public:
    Reader(const ReadContext& context, const Config& config)
        : m_context(context), m_config(config), m_builder(context)
    {}

    Result<Dataset> read()
    {
        Dataset& dataset = m_builder.dataset;
        dataset.isFractional = true;
        dataset.findings = m_config.findings;
        if (m_config.file)
            dataset.files.push_back(*m_config.file);
        for (const QString& name : m_config.names)
            dataset.categories.push_back({name});
        for (const Config::Split& split : m_config.splits) {
            for (const QString& place : split.places) {
                if (Result<> added = partAt(m_context, place, split.label).and_then([&](const Part& part) {
                        return addPart(part);
                    });
                    !added)
                    return fail(added.error());
            }
        }
        describeKeypoints();
        reportUnusual(m_withConfidence, "a confidence column, as predictions have");
        reportUnusual(m_withCommas, "commas in them");
        auto records = std::make_shared<YoloRecords>();
        records->pose = m_config.pose;
        dataset.records = records;
        return m_builder.finish();
    }

private:
    Result<> addPart(const Part& part)
    {
        if (part.list)
            m_builder.dataset.files.push_back(*part.list);
        // Two splits may name the same images, which are then in both.
        SampleTable& samples = m_builder.dataset.samples;
        QHash<QString, Row>& known = m_samplesIn[part.labelFolder];
        const bool mayRepeat = !known.isEmpty();
        const SplitSet split = m_builder.split(part.images.label);
        m_builder.expectFiles(part.entries.size());
        known.reserve(known.size() + std::ssize(part.entries));
        const auto parse = [&](size_t begin, size_t end) {
            std::vector<QString> files;
            std::vector<ParsedLabels> batch(end - begin);
            std::vector<ParsedLabels*> places;
            for (size_t i = begin; i < end; ++i) {
                if (!part.entries[i].labelFile.isEmpty()) {
                    files.push_back(part.entries[i].labelFile);
                    places.push_back(&batch[i - begin]);
                }
            }
            readTexts(m_context.survey.source, part.labelFolder, files,
                      [&, place = places.begin()](const Result<TextFile>& text) mutable {
                          **place++ = parseLabelFile(text, m_config.pose);
                      });
            return batch;
        };
        const auto add = [&](size_t i, const ParsedLabels& parsed) {
            const QString& image = part.entries[i].image;
            if (mayRepeat && known.contains(image)) {
                samples.splits[known[image]] |= split;
                return;
            }
            const Row file = parsed.file ? m_builder.addFile(parsed.file->path, parsed.file->stamp) : noRow;
            known.insert(
                image,
                samples.append({image.toStdString(), noId, {}, split, file, m_builder.nextImageFolder()}));
            addLabels(parsed, samples.size() - 1);
            for (const QString& problem : std::as_const(parsed.problems))
                m_builder.report("record-invalid", problem,
                                 path::join(part.labelFolder, part.entries[i].labelFile), samples.size() - 1);
        };
        const auto addBatch = [&](size_t next, const std::vector<ParsedLabels>& batch) {
            for (const ParsedLabels& parsed : batch)
                add(next++, parsed);
        };
        return parallelInBatches(part.entries.size(), m_context.progress, u"Reading labels"_s, parse,
                                 addBatch)
            .map([&] { m_builder.addImageFolder(part.images); });
    }

    void addLabels(const ParsedLabels& parsed, Row sample)
    {
        const Row first = m_builder.objectCount();
        for (ObjectTable::Record object : parsed.objects) {
            const qint32 number = object.category;
            object.category = categoryOf(number);
            const Row row = m_builder.addObject(object);
            if (number >= m_config.names.size() && !m_config.names.isEmpty())
                m_builder.report(
                    "reference-unknown",
                    phrase("the class %1 is past the %2", number, counted(m_config.names.size(), "name")), {},
                    sample, row);
            // Ultralytics allows a hundredth. Smaller slips are for box-outside, which knows the pixels.
            if (const Box& box = object.box;
                std::max({box.x + box.width / 2, box.y + box.height / 2, box.width, box.height}) > 1
                || std::min(box.x + box.width / 2, box.y + box.height / 2) < 0)
                m_builder.report("record-unusual",
                                 u"a value lies outside 0..1, so Ultralytics may discard the whole image"_s,
                                 {}, sample, row);
        }
        for (const auto& [place, confidence] : parsed.confidences)
            m_builder.objectAttributes.set("confidence", first + place, confidence);
        if (!parsed.confidences.empty())
            m_withConfidence.push_back(sample);
        if (parsed.hasCommas)
            m_withCommas.push_back(sample);
    }

    qint32 categoryOf(qint32 number)
    {
        constexpr qint32 mostUnnamed = 5000;
        std::vector<Category>& categories = m_builder.dataset.categories;
        while (m_config.names.isEmpty() && number < mostUnnamed && m_standIns.empty()
               && qint32(categories.size()) <= number)
            categories.push_back({QString::number(categories.size())});
        if (number < qint32(categories.size() - m_standIns.size()))
            return number;
        const auto [standIn, isNew] =
            m_standIns.try_emplace(m_standIns.size() < mostUnnamed ? number : -1, qint32(categories.size()));
        if (isNew)
            categories.push_back({u"unknown "_s + QString::number(number)});
        return standIn->second;
    }

    void describeKeypoints()
    {
        const auto count = qsizetype(m_config.pose.points);
        QStringList names = m_config.keypointNames.mid(0, count);
        while (names.size() < count)
            names.append(QString::number(names.size()));
        std::vector<int> identity(count);
        std::iota(identity.begin(), identity.end(), 0);
        for (Category& category : m_builder.dataset.categories) {
            category.keypointNames = names;
            if (std::ranges::is_permutation(m_config.mirroredKeypoints, identity))
                category.mirroredKeypoints = m_config.mirroredKeypoints;
        }
    }

    void reportUnusual(const std::vector<Row>& samples, const char* what)
    {
        if (!samples.empty()) {
            m_builder.dataset.findings.push_back(
                {.check = "record-unusual",
                 .message =
                     phrase("the rows of %1 have %2", counted(qint64(samples.size()), "label file"), what),
                 .sample = samples.front(),
                 .moreSamples = samples});
        }
    }

    const ReadContext& m_context;
    const Config& m_config;
    DatasetBuilder m_builder;
    QHash<QString, QHash<QString, Row>> m_samplesIn;
    std::map<qint32, qint32> m_standIns;
    std::vector<Row> m_withConfidence;
    std::vector<Row> m_withCommas;
};

} // namespace

Result<Dataset> read(const ReadContext& context)
{
    return readConfig(context).and_then([&](const Config& config) { return Reader(context, config).read(); });
}

} // namespace proofsheet::yolo

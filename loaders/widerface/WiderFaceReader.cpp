#include "loaders/widerface/WiderFace.h"

#include "loaders/common/DatasetBuilder.h"
#include "loaders/common/Placement.h"
#include "loaders/common/TextFile.h"
#include "loaders/common/Tokens.h"
#include "model/files/Path.h"

#include <QRegularExpression>

namespace proofsheet::widerface {
namespace {

constexpr size_t landmarkCount = 5;

bool namesImage(std::string_view line)
{
    return line.size() > 4 && !isBlank(line[line.size() - 2]) && line.back() > '9'
           && path::isImage(toText(line));
}

bool isList(const Survey& survey, const QString& file)
{
    const QStringView name = path::fileName(file);
    if (name.startsWith(u"wider_face", Qt::CaseInsensitive))
        return true;
    if (!survey.isSingleFile && name.compare(u"label.txt", Qt::CaseInsensitive) != 0)
        return false;
    const std::string head = peekText(*survey.source, file).toStdString();
    const std::vector<std::string_view> lines = splitLines(head);
    return !lines.empty() && namesImage(lines[0])
           && (lines[0].starts_with('#') || (lines.size() > 2 && parseNumber(lines[1])));
}

QString splitOf(const Survey& survey, const QString& file)
{
    static const QRegularExpression official(u"^wider_face_(.+?)(_bbx_gt|_filelist)?$"_s,
                                             QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = official.match(path::stem(file).toString());
    return match.hasMatch() ? match.captured(1) : placementOf(survey, path::parent(file)).split;
}

/// RetinaFace's landmarks, which are few enough to keep.
class Landmarks final : public Records {
public:
    std::map<Row, std::array<Keypoint, landmarkCount>> ofObject;

    Result<SampleShapes> shapes(const Dataset& dataset, Row sample) const override
    {
        SampleShapes shapes;
        for (const Row object : dataset.objects.ofSample[sample]) {
            Shape& shape = shapes.objects.emplace_back();
            if (const auto found = ofObject.find(object); found != ofObject.end())
                shape.keypoints.assign(found->second.begin(), found->second.end());
        }
        return shapes;
    }
};

class Reader {
public:
    explicit Reader(const ReadContext& context) : m_context(context), m_builder(context)
    {
        m_builder.category("face");
        for (const std::string_view name : attributeNames)
            m_attributes.push_back({toText(name), Attribute::Kind::Number});
    }

    Result<Dataset> read()
    {
        m_context.progress.begin(u"Reading annotations"_s);
        for (const QString& file : m_context.reading.paths) {
            const Result<TextFile> text = readText(m_context.source(), file);
            if (!text)
                return fail(text.error());
            addList(*text);
        }
        Dataset& dataset = m_builder.dataset;
        for (Attribute& attribute : m_attributes) {
            attribute.numbers.resize(m_builder.objectCount(), missingNumber);
            if (std::ranges::any_of(attribute.numbers, [](double value) { return !std::isnan(value); }))
                dataset.objects.attributes.push_back(std::move(attribute));
        }
        if (!m_landmarks->ofObject.empty()) {
            dataset.categories.front().keypointNames = {u"lefteye"_s, u"righteye"_s, u"nose"_s,
                                                        u"leftmouth"_s, u"rightmouth"_s};
            dataset.records = m_landmarks;
        }
        return m_builder.finish();
    }

private:
    void addList(const TextFile& text)
    {
        SampleTable& samples = m_builder.dataset.samples;
        const QString label = splitOf(m_context.survey, text.path);
        const Row file = m_builder.addFile(text.path, text.stamp);
        const Row first = samples.size();
        m_text = &text;
        m_lineCount = {text.utf8.constData(), 1};
        const std::vector<std::string_view> lines = splitLines(text.view());
        m_builder.dataset.objects.reserveMore(lines.size());
        for (auto line = lines.begin(); line != lines.end();) {
            const auto next = std::find_if(line + 1, lines.end(), namesImage);
            if (namesImage(*line)) {
                const bool isRetinaFace = line->starts_with('#');
                samples.append({tidyImageName(trimmed(line->substr(isRetinaFace ? 1 : 0))),
                                noId,
                                {},
                                m_builder.split(label),
                                file,
                                m_builder.nextImageFolder()});
                addFaces(*line, {line + 1, next}, isRetinaFace, next == lines.end());
            } else {
                report("record-unusual", *line, u"this stands before the first image, and is passed over"_s,
                       noRow);
            }
            line = next;
        }
        const QString& root = m_context.reading.root;
        const QString own = path::join(root, u"WIDER_"_s + label);
        const QStringList candidates{own + "/images"_L1, phrase("%1/WIDER_%2/images", own, label),
                                     phrase("%1.zip/WIDER_%2/images", own, label),
                                     path::parent(text.path) + "/images"_L1};
        m_builder.addImageFolder(
            findImageFolder(m_context, {root, label, candidates, samples.name, {first, samples.size()}}));
    }

    void addFaces(std::string_view nameLine, std::span<const std::string_view> rows, bool isRetinaFace,
                  bool isLast)
    {
        const Row sample = m_builder.dataset.samples.size() - 1;
        const std::optional<double> count =
            isRetinaFace || rows.empty() ? std::nullopt : parseNumber(rows.front());
        if (count) {
            rows = rows.subspan(1);
            // A count of 0 is followed by a row of zeros, which is no face.
            if (*count == 0 && rows.size() == 1
                && rows.front().find_first_not_of("0 \t") == std::string_view::npos)
                return;
            if (*count != double(rows.size())) {
                report("record-invalid", nameLine,
                       phrase("the record declares %1 faces but has %2%3", *count, rows.size(),
                              isLast && *count > double(rows.size())
                                  ? "; the file ends inside it, so it is probably cut off"
                                  : ""),
                       sample);
            }
        }
        for (const std::string_view row : rows)
            addFace(row, isRetinaFace, sample);
    }

    void addFace(std::string_view row, bool isRetinaFace, Row sample)
    {
        m_numbers.clear();
        std::string_view className = "face";
        std::string_view rest = row;
        for (std::string_view word; !(word = takeWord(rest)).empty();) {
            // Datumaro writes "-" for a missing value, and the class at the end.
            const std::optional<double> number = word.size() == 1 && word[0] >= '0' && word[0] <= '9'
                                                     ? double(word[0] - '0')
                                                     : parseNumber(word, true);
            if (number || word == "-" || m_numbers.size() < 4)
                m_numbers.push_back(number.value_or(missingNumber));
            else
                className = word;
        }
        const size_t count = m_numbers.size();
        m_numbers.resize(20, missingNumber);
        const Box box{m_numbers[0], m_numbers[1], m_numbers[2], m_numbers[3]};
        if (!box.isFinite() || (count != 4 && count != (isRetinaFace ? 20 : 10) && count != 19))
            return report("record-invalid", row,
                          phrase("the row should be a box with %1 further numbers", isRetinaFace ? 16 : 6),
                          sample);
        const Row object = m_builder.addObject(
            {.category = m_builder.category(className), .box = box, .traits = ObjectTable::HasBox});
        if (count >= 19)
            return addLandmarks(object);
        for (size_t i = 0; i < m_attributes.size(); ++i) {
            m_attributes[i].numbers.resize(object, missingNumber);
            m_attributes[i].numbers.push_back(m_numbers[4 + i]);
        }
    }

    /// The flag is 0 for visible, 1 for hidden and -1 for missing.
    void addLandmarks(Row object)
    {
        auto& points = m_landmarks->ofObject.try_emplace(m_landmarks->ofObject.end(), object)->second;
        for (size_t i = 0; i < landmarkCount; ++i) {
            const double* triple = &m_numbers[4 + 3 * i];
            if (triple[2] >= 0 && std::isfinite(triple[0] + triple[1]))
                points[i] = {{triple[0], triple[1]}, triple[2] == 0 ? Keypoint::Visible : Keypoint::Hidden};
        }
        m_builder.dataset.objects.keypoints[object] =
            quint16(std::ranges::count_if(points, &Keypoint::isLabelled));
        m_builder.dataset.objects.traits[object] |= ObjectTable::HasDetail;
        if (!std::isnan(m_numbers.back()))
            m_builder.objectAttributes.set("blur_score", object, m_numbers.back());
    }

    void report(std::string_view check, std::string_view line, const QString& message, Row sample)
    {
        auto& [place, number] = m_lineCount;
        number += std::count(std::exchange(place, line.data()), line.data(), '\n');
        m_builder.report(check, phrase("line %1: %2", QString::number(number), message), m_text->path,
                         sample);
    }

    const ReadContext& m_context;
    DatasetBuilder m_builder;
    std::vector<Attribute> m_attributes;
    std::shared_ptr<Landmarks> m_landmarks = std::make_shared<Landmarks>();
    const TextFile* m_text = nullptr;
    std::pair<const char*, qint64> m_lineCount;
    std::vector<double> m_numbers;
};

} // namespace

Detection detect(const Survey& survey)
{
    Detection detection;
    QStringList families;
    for (const Survey::Folder& folder : survey.folders) {
        for (const QString& name : folder.namesOfType(u"txt")) {
            const bool isCandidate = survey.isSingleFile || name.startsWith(u"wider", Qt::CaseInsensitive)
                                     || name.startsWith(u"label.", Qt::CaseInsensitive);
            if (!isCandidate || !isList(survey, path::join(folder.path, name)))
                continue;
            QString root = placementOf(survey, folder.path).root;
            while (path::fileName(root).startsWith(u"wider_face_split"))
                root = path::parent(root);
            const QString family = root + (name.startsWith(u"label.") ? "/retinaface"_L1 : ""_L1);
            if (!families.contains(family)) {
                families.append(family);
                detection.readings.push_back({root});
            }
            detection.readings[families.indexOf(family)].paths.append(path::join(folder.path, name));
        }
    }
    for (Reading& reading : detection.readings)
        std::ranges::stable_sort(reading.paths, splitPrecedes,
                                 [&](const QString& file) { return splitOf(survey, file); });
    return detection;
}

Result<Dataset> read(const ReadContext& context)
{
    return Reader(context).read();
}

} // namespace proofsheet::widerface

#include "loaders/yolo/YoloLabels.h"

#include "loaders/common/Tokens.h"
#include "model/base/Phrase.h"

namespace proofsheet::yolo {
namespace {

void addKeypoints(Label& label, std::span<const double> numbers, PoseLayout pose)
{
    for (size_t i = 0; i < pose.points; ++i) {
        const std::span point = numbers.subspan(i * pose.numbersPerPoint, pose.numbersPerPoint);
        const double visibility = point.size() > 2 ? point[2] : point[0] < 0 || point[1] < 0 ? 0 : 2;
        label.shape.keypoints.push_back(
            visibility > 0 ? Keypoint{{point[0], point[1]}, int(std::ceil(std::min(visibility, 2.0)))}
                           : Keypoint());
    }
}

std::optional<Label> parseRow(std::string_view row, PoseLayout pose, std::vector<double>& numbers)
{
    numbers.clear();
    if (!parseNumberRow(row, numbers) || numbers.size() < 5
        || !std::isfinite(std::reduce(numbers.begin(), numbers.end())) || numbers[0] < 0 || numbers[0] > 1e9
        || numbers[0] != std::trunc(numbers[0]))
        return std::nullopt;
    Label label{row, int(numbers[0])};
    std::span<const double> values = std::span(numbers).subspan(1);
    const size_t poseValues = 4 + pose.points * pose.numbersPerPoint;
    const bool isPose = pose.points > 0 && (values.size() == poseValues || values.size() == poseValues + 1);
    if (values.size() == (isPose ? poseValues + 1 : values.size() | 1)) {
        label.confidence = values.back();
        values = values.first(values.size() - 1);
    }
    if (values.size() == 4 || isPose) {
        label.box = {values[0] - values[2] / 2, values[1] - values[3] / 2, values[2], values[3]};
        if (isPose)
            addKeypoints(label, values.subspan(4), pose);
        return label;
    }
    if (pose.points > 0)
        return std::nullopt;
    label.shape.addPolygon(values);
    label.box = label.shape.coveredBounds().value_or(Box());
    return label;
}

} // namespace

LabelFile parseLabels(std::string_view text, PoseLayout pose)
{
    LabelFile file;
    std::vector<double> numbers;
    const std::vector<std::string_view> rows = splitLines(text);
    file.labels.reserve(rows.size());
    for (const std::string_view row : rows) {
        if (std::optional<Label> label = parseRow(row, pose, numbers))
            file.labels.push_back(std::move(*label));
        else
            file.badRows.push_back(row);
    }
    return file;
}

QString labelFolderFor(const QString& imageFolder)
{
    QString folder = imageFolder + u'/';
    for (const QLatin1StringView name : {"/images/"_L1, "/JPEGImages/"_L1}) {
        if (const qsizetype at = folder.lastIndexOf(name, -1, Qt::CaseInsensitive); at >= 0)
            return folder.replace(at, name.size(), u"/labels/"_s).chopped(1);
    }
    return imageFolder;
}

} // namespace proofsheet::yolo

#include "model/checks/CloseLook.h"

#include "model/base/Parallel.h"
#include "model/images/Decode.h"
#include "model/images/ImageFinder.h"
#include "model/images/Mat.h"

#include <opencv2/imgproc.hpp>

namespace proofsheet {
namespace {

constexpr int closeLookSide = 48;
/// In grey levels. Copies of photos at a third of the size and JPEG quality 60 stay within 12.
constexpr double largestDetailDifference = 20;
/// Frames of one video can form a group of thousands; each is held against the latest few pictures.
constexpr size_t mostPicturesCompared = 64;

cv::Mat closeLookAt(const Dataset& dataset, Row sample)
{
    const Result<Picture> picture = openImage(dataset, sample)
                                        .and_then([](const FilePtr& file) { return readWhole(*file); })
                                        .and_then([](const QByteArray& bytes) {
                                            return decodeImage(bytes, {.fit = {1024, 1024}, .grey = true});
                                        });
    cv::Mat small(closeLookSide, closeLookSide, CV_8U, cv::Scalar());
    if (picture)
        cv::resize(viewOf(picture->pixels), small, small.size(), 0, 0, cv::INTER_AREA);
    return small;
}

std::vector<std::vector<Row>> parted(const std::vector<Row>& group, const PixelMeasures& measures,
                                     const Dataset& dataset, const Progress& progress)
{
    const auto contentOf = [&](Row sample) { return measures.measures[sample].contentHash; };
    if (std::ranges::all_of(group, [&](Row sample) { return contentOf(sample) == contentOf(group.front()); }))
        return {group};
    std::vector<std::vector<Row>> parts;
    std::vector<cv::Mat> looks;
    QHash<quint64, size_t> partOfContent;
    for (const Row sample : group) {
        if (!partOfContent.contains(contentOf(sample)) && !progress.cancelled()) {
            const cv::Mat look = closeLookAt(dataset, sample);
            const auto same =
                std::find_if(looks.end() - qsizetype(std::min(looks.size(), mostPicturesCompared)),
                             looks.end(), [&](const cv::Mat& other) {
                                 return cv::norm(look, other, cv::NORM_INF) <= largestDetailDifference;
                             });
            partOfContent[contentOf(sample)] = same - looks.begin();
            if (same == looks.end())
                looks.push_back(look);
        }
        parts.resize(std::max<size_t>(1, looks.size()));
        parts[partOfContent.value(contentOf(sample))].push_back(sample);
    }
    std::erase_if(parts, [](const std::vector<Row>& part) { return part.size() < 2; });
    return parts;
}

} // namespace

Result<> partByCloseLook(PixelMeasures& measures, const Dataset& dataset, Progress& progress)
{
    std::vector<std::vector<std::vector<Row>>> parts(measures.groups.size());
    const auto lookAtGroup = [&](size_t group) {
        parts[group] = parted(measures.groups[group], measures, dataset, progress);
        return Result<>();
    };
    return parallelSteps(parts.size(), progress, u"Comparing look-alikes"_s, lookAtGroup).map([&] {
        measures.groups.clear();
        std::ranges::fill(measures.groupOf, noRow);
        for (auto& groups : parts)
            std::ranges::move(groups, std::back_inserter(measures.groups));
        for (const Row group : rowsUpTo(measures.groups.size())) {
            for (const Row sample : measures.groups[group])
                measures.groupOf[sample] = group;
        }
    });
}

} // namespace proofsheet

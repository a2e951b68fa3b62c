#include "app/request/Request.h"

#include "model/files/Path.h"
#include "model/query/Terms.h"
#include "model/transforms/PipelineFile.h"

namespace proofsheet {

Filter Request::wholeFilter() const
{
    Filter whole = filter;
    if (!splits.isEmpty())
        whole.query =
            query::Terms(filter.query).add(query::Terms({}).choose(u"split"_s, splits).text()).text();
    return whole;
}

MatchThresholds Request::thresholds(MatchThresholds byDefault) const
{
    return {leastScore.value_or(byDefault.score), matchOverlap.value_or(byDefault.iou)};
}

Result<Transform> Request::parsedTransform() const
{
    return (path::hasExtension(transform, u"json") ? loadPipeline(transform) : Pipeline::parse(transform))
        .map([this](const Pipeline& pipeline) {
            return Transform{pipeline, seed};
        })
        .map_error([this](const Error& error) { return pointedAt(error, "--transform", transform); });
}

Error pointedAt(const Error& error, const char* option, const QString& text)
{
    if (error.position < 0)
        return error;
    constexpr qsizetype context = 70;
    const qsizetype from = std::max<qsizetype>(0, error.position - context);
    const QString excerpt = text.mid(from, 2 * context).replace(u'\n', u' ').replace(u'\t', u' ');
    return {phrase("%1, column %2: %3\n  %4\n  %5%6", option, error.position + 1, error.message, excerpt,
                   QString(error.position - from, u' '),
                   QString(std::clamp<qsizetype>(error.length, 1, context), u'^'))};
}

} // namespace proofsheet

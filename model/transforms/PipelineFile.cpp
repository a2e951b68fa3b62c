#include "model/transforms/PipelineFile.h"

#include "model/files/UserFiles.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace proofsheet {
namespace {

constexpr int pipelineVersion = 1;
constexpr QLatin1StringView pipelineFormat("proofsheet-pipeline");

} // namespace

QByteArray pipelineToJson(const Pipeline& pipeline)
{
    QJsonArray steps;
    for (const Step& step : pipeline.steps)
        steps.append(QJsonObject{{u"step"_s, Pipeline::text(step)}, {u"enabled"_s, step.isEnabled}});
    return QJsonDocument(
               {{u"format"_s, pipelineFormat}, {u"version"_s, pipelineVersion}, {u"steps"_s, steps}})
        .toJson();
}

Result<Pipeline> pipelineFromJson(const QByteArray& json)
{
    const QJsonObject document = QJsonDocument::fromJson(json).object();
    if (document["format"_L1] != pipelineFormat || !document["steps"_L1].isArray())
        return fail(u"this is not a saved pipeline"_s);
    if (document["version"_L1].toDouble() > pipelineVersion)
        return fail(u"it was written by a later version of Proofsheet"_s);
    Pipeline pipeline;
    for (const auto& entry : document["steps"_L1].toArray()) {
        // Steps are read one by one, so that a pipeline that was saved half-finished still opens.
        Result<Pipeline> one = Pipeline::parse(entry.toObject()["step"_L1].toString(), Pipeline::Unchecked);
        if (!one || one->steps.size() != 1 || pipeline.steps.size() == Pipeline::mostSteps)
            return fail(phrase("step %1: %2", pipeline.steps.size() + 1,
                               one ? u"it cannot be read"_s : one.error().message));
        pipeline.steps.push_back(one->steps.front());
        pipeline.steps.back().isEnabled = entry.toObject()["enabled"_L1].toBool(true);
    }
    return pipeline;
}

Result<Pipeline> loadPipeline(const QString& path)
{
    return readUserFile(path).and_then(pipelineFromJson).map_error([&](const Error& error) {
        return Error{error.message, path};
    });
}

} // namespace proofsheet

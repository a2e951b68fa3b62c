#include "app/commands/Command.h"
#include "model/base/Parallel.h"
#include "model/review/Tags.h"

namespace proofsheet {
namespace {

Json attributesJson(const std::vector<Attribute>& attributes, Row row)
{
    Json json = Json::object();
    auto& members = json.get_ref<Json::object_t&>();
    members.reserve(attributes.size());
    for (const Attribute& attribute : attributes) {
        if (const QVariant value = attribute.value(row); value.isValid())
            members.emplace_back(attribute.name.toStdString(), jsonOf(value));
    }
    return json;
}

Json idJson(SourceId id, const Dataset& dataset)
{
    return id == noId ? Json() : isNumeric(id) ? Json(id) : jsonOf(dataset.idTexts->text(id));
}

Json boxJson(const std::optional<Box>& box)
{
    return box ? Json::array({box->x, box->y, box->width, box->height}) : Json();
}

Json objectJson(const Snapshot& snapshot, Row row, const Shape* shape)
{
    const Dataset& dataset = *snapshot.dataset;
    const Snapshot::Object object = snapshot.object(row);
    Json json;
    json["id"] = idJson(object.table.id[object.row],
                        snapshot.isPrediction(row) ? snapshot.predictions->dataset : dataset);
    json["class"] = dataset.categories[object.category()].name.toStdString();
    json["class_index"] = object.category() + dataset.firstClassNumber;
    json["box"] = boxJson(object.box());
    json["keypoints"] = Json::array();
    for (const Keypoint& point : shape ? std::span(shape->keypoints) : std::span<const Keypoint>())
        json["keypoints"].push_back({point.position.x(), point.position.y(), point.visibility});
    json["attributes"] = attributesJson(object.table.attributes, object.row);
    json["area"] = object.table.area(object.row);
    json["crowd"] = object.table.has(object.row, ObjectTable::Crowd);
    if (object.table.has(object.row, ObjectTable::DerivedBox))
        json["derived"] = true;
    for (const Part& part : shape ? std::span(shape->parts) : std::span<const Part>())
        json["parts"].push_back({{"name", jsonOf(part.name)}, {"box", boxJson(part.box)}});
    if (snapshot.isPrediction(row))
        json["score"] = snapshot.predictions->scores[object.row];
    if (snapshot.matches && snapshot.matches->outcome[row] != Matches::None)
        json["match"] = jsonOf(Matches::outcomeNames()[snapshot.matches->outcome[row]]);
    if (const QStringList tags = snapshot.tags->ofObject(row); !tags.isEmpty())
        json["tags"] = jsonOf(tags);
    return json;
}

class ListCommand final : public Command {
public:
    ListCommand()
        : Command({"list", "Print one sample a line",
                   "proofsheet list ~/data/coco --where 'count(class = person) >= 3'\n"
                   "proofsheet list ~/data/coco --shuffle 1 --limit 10 --json"})
    {}

    void addOptions(CLI::App& app) override
    {
        app.add_flag("--matching-objects", m_onlyMatching, "In JSON, only the objects that match the query");
    }

    Result<ExitStatus> run(Workspace& workspace) override
    {
        if (const Result<> ready = workspace.supply(printsJson ? Need::Sizes | Need::Tags : Needs()); !ready)
            return fail(ready.error());
        constexpr size_t grain = 256;
        constexpr size_t batch = 32 * grain;
        const std::vector<Row>& samples = workspace.selection.samples;
        workspace.progress().begin(u"Listing"_s, qint64(samples.size()));
        for (size_t first = 0; first < samples.size(); first += batch) {
            std::vector<Result<std::string>> parts(batch / grain);
            parallelRanges(std::min(batch, samples.size() - first), grain, [&](size_t begin, size_t end) {
                parts[begin / grain] =
                    linesOf(workspace, std::span(samples).subspan(first + begin, end - begin));
            });
            for (const Result<std::string>& part : parts) {
                if (!part || workspace.progress().cancelled())
                    return part ? cancellation() : fail(part.error());
                workspace.terminal.write(*part);
            }
            workspace.progress().advance(batch);
        }
        return Done;
    }

private:
    Result<std::string> linesOf(const Workspace& workspace, std::span<const Row> samples) const
    {
        std::string lines;
        for (const Row sample : samples) {
            if (!printsJson)
                lines += printable(workspace.dataset().samples.name.text(sample)).toStdString() + '\n';
            else if (const Result<Json> json = sampleJson(workspace, sample))
                lines += jsonLine(*json);
            else
                return fail(json.error());
        }
        return lines;
    }

    Result<> addObjects(const Workspace& workspace, const Dataset& owner, Row sample, Row firstRow,
                        Json& objects) const
    {
        const RowRange rows = owner.objects.ofSample[sample];
        const Result<SampleShapes> shapes =
            owner.objects.anyHas(rows, ObjectTable::HasDetail)
                ? owner.shapes(sample, workspace.dataset().samples.imageSize[sample])
                : SampleShapes();
        if (!shapes)
            return fail(shapes.error());
        for (const Row row : rows) {
            const Row object = firstRow + row;
            if (workspace.snapshot.isShown(object)
                && (!m_onlyMatching || workspace.selection.matches(object)))
                objects.push_back(
                    objectJson(workspace.snapshot, object,
                               shapes->objects.empty() ? nullptr : &shapes->objects[row - rows.first]));
        }
        return {};
    }

    Result<Json> sampleJson(const Workspace& workspace, Row sample) const
    {
        const Snapshot& snapshot = workspace.snapshot;
        const Dataset& dataset = workspace.dataset();
        const QSize size = dataset.samples.imageSize[sample];
        Json json;
        json["name"] = dataset.samples.name[sample];
        json["id"] = idJson(dataset.samples.id[sample], dataset);
        json["width"] = size.isEmpty() ? Json() : Json(size.width());
        json["height"] = size.isEmpty() ? Json() : Json(size.height());
        json["splits"] = jsonOf(dataset.splitsOf(sample));
        json["attributes"] = attributesJson(dataset.samples.attributes, sample);
        if (const Attribute* labels = dataset.labels();
            labels && !labels->codes.empty() && labels->codes[sample] != missingCode) {
            json["label"] = jsonOf(labels->value(sample));
            json["label_index"] = labels->codes[sample] + dataset.firstClassNumber;
        }
        if (!dataset.samples.captionsOf[sample].empty())
            json["captions"] = jsonOf(dataset.captionsOf(sample));
        if (const QStringList tags = snapshot.tags->ofSample(sample); !tags.isEmpty())
            json["tags"] = jsonOf(tags);
        Json& objects = json["objects"] = Json::array();
        Result<> added = addObjects(workspace, dataset, sample, 0, objects);
        if (added && workspace.selection.matching.includesPredictions && snapshot.predictions)
            added =
                addObjects(workspace, snapshot.predictions->dataset, sample, snapshot.truthCount(), objects);
        return added.map([&] { return std::move(json); });
    }

    bool m_onlyMatching = false;
};

} // namespace

std::unique_ptr<Command> listCommand()
{
    return std::make_unique<ListCommand>();
}

} // namespace proofsheet

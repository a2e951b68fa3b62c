#include "app/commands/Command.h"
#include "model/files/UserFiles.h"
#include "model/review/ReviewStore.h"
#include "model/review/Tags.h"

namespace proofsheet {
namespace {

void printReview(const Review& review, Workspace& workspace, bool asJson)
{
    const Tags tags = Tags::resolve(review, workspace.dataset());
    Json json{{"tags", Json::object()}, {"unmatched", Json::array()}, {"queries", Json::object()}};
    QStringList lines;
    for (const auto& [tag, rows] : tags.rows) {
        json["tags"][tag.toStdString()] = {{"samples", rows.samples.size()},
                                           {"objects", rows.objects.size()}};
        lines.append(phrase("%1: %2, %3", tag, counted(std::ssize(rows.samples), "sample"),
                            counted(std::ssize(rows.objects), "object")));
    }
    for (const auto& [tag, target] : tags.unmatched) {
        json["unmatched"].push_back({{"tag", jsonOf(tag)}, {"target", jsonOf(target.text())}});
        lines.append(phrase("%1, no longer matching: %2", tag, target.text()));
    }
    for (const auto& [name, query] : review.queries) {
        json["queries"][name.toStdString()] = jsonOf(query);
        lines.append(phrase("query \"%1\": %2", name, query));
    }
    asJson ? workspace.terminal.print(json)
           : workspace.terminal.print(lines.isEmpty() ? QStringList{u"No tags yet."_s} : lines);
}

class TagCommand final : public Command {
public:
    TagCommand()
        : Command({"tag", "Tag the selection, or without TAG list what is stored",
                   "proofsheet tag ~/data/coco reject --where 'finding = box-outside'\n"
                   "proofsheet tag ~/data/coco tiny --where 'area < 100' --matching-objects\n"
                   "proofsheet tag ~/data/coco --export tags.json"})
    {}

    void addOptions(CLI::App& app) override
    {
        CLI::Option* tag = addText(app, "TAG", m_tag, "", u"keep, reject, or any other name"_s);
        tag->check([](const std::string& name) {
            return toText(name).trimmed().isEmpty() ? "a tag needs a name" : "";
        });
        app.add_flag("--remove", m_removes, "Take the tag away")->needs(tag);
        app.add_flag("--matching-objects", m_tagsObjects, "Tag the matching objects, not their samples")
            ->needs(tag);
        addText(app, "--save-query", m_queryName, "NAME", u"Save the query under this name"_s);
        addText(app, "--import", m_import, "FILE", u"Add the tags and queries of an exported file"_s);
        addText(app, "--export", m_export, "FILE", u"Write all tags and queries to a file"_s);
    }

    Result<ExitStatus> run(Workspace& workspace) override
    {
        const Result<Review> imported =
            m_import.isEmpty() ? Review() : readUserFile(m_import).and_then(Review::fromJson);
        if (!imported)
            return fail(imported.error().message, m_import);
        if (!m_queryName.isEmpty() && workspace.query.isEmpty())
            return fail(u"--save-query needs the query as --where"_s);

        const ReviewStore store(workspace.dataset().root);
        const bool onlyReads = m_tag.isEmpty() && m_import.isEmpty() && m_queryName.isEmpty();
        const Result<ReviewStore::Contents> stored =
            onlyReads ? store.load() : store.update([&](Review& review) {
                review.merge(*imported);
                if (!m_queryName.isEmpty())
                    review.queries[m_queryName] = workspace.query;
                if (!m_tag.isEmpty())
                    applyTag(review, workspace);
            });
        if (!stored)
            return fail(stored.error());
        if (!stored->warning.isEmpty())
            workspace.terminal.tell(stored->warning);
        return (m_export.isEmpty() ? Result<>() : workspace.save(m_export, stored->review.toJson())).map([&] {
            printReview(stored->review, workspace, printsJson);
            return Done;
        });
    }

private:
    void applyTag(Review& review, const Workspace& workspace) const
    {
        MarkedRows rows;
        (m_tagsObjects ? rows.objects : rows.samples) =
            m_tagsObjects ? workspace.selection.objects : workspace.selection.samples;
        std::erase_if(rows.objects, [&](Row object) { return workspace.snapshot.isPrediction(object); });
        rows.tidy();
        for (const TagChange& change :
             Tags::resolve(review, workspace.dataset()).changesFor({m_tag.trimmed(), !m_removes, rows}))
            storeChange(change, workspace.dataset(), review);
    }

    QString m_tag;
    bool m_removes = false;
    bool m_tagsObjects = false;
    QString m_queryName;
    QString m_import;
    QString m_export;
};

} // namespace

std::unique_ptr<Command> tagCommand()
{
    return std::make_unique<TagCommand>();
}

} // namespace proofsheet

#include "app/commands/Command.h"
#include "model/images/ImageFinder.h"

namespace proofsheet {
namespace {

QStringList imageFolders(const Dataset& dataset)
{
    QStringList folders;
    for (const ImageFolder& folder : dataset.images->folders()) {
        if (!folder.path.isEmpty() && !folders.contains(folder.path))
            folders.append(folder.path);
    }
    return folders;
}

class InfoCommand final : public Command {
public:
    InfoCommand()
        : Command({"info", "Print the format, the counts, the splits and where the images are",
                   "proofsheet info ~/data/coco\nproofsheet info ~/data/coco --where 'class = dog' --json"})
    {}

    Result<ExitStatus> run(Workspace& workspace) override
    {
        const Dataset& dataset = workspace.dataset();
        const Selection& selection = workspace.selection;
        Json splits = Json::object();
        QStringList splitCounts;
        for (qsizetype split = 0; split < dataset.splits.size(); ++split) {
            const qint64 count = std::ranges::count_if(selection.samples, [&](Row sample) {
                return (dataset.samples.splits[sample] & splitBit(split)) != 0;
            });
            if (count > 0 || selection.samples.size() == dataset.samples.size()) {
                splits[dataset.splits[split].toStdString()] = count;
                splitCounts.append(phrase("%1 %2", dataset.splits[split], count));
            }
        }
        const QStringList classes = dataset.categories.empty() && dataset.labels()
                                        ? dataset.labels()->dictionary
                                        : dataset.categoryNames();
        const QStringList folders = imageFolders(dataset);
        const auto namesOf = [](const std::vector<Attribute>& attributes) {
            QStringList names;
            std::ranges::transform(attributes, std::back_inserter(names), &Attribute::name);
            return names;
        };

        if (printsJson) {
            workspace.terminal.print(Json{{"format", jsonOf(dataset.format)},
                                          {"samples", selection.samples.size()},
                                          {"objects", selection.objects.size()},
                                          {"objects_in_samples", selection.objectsInSamples},
                                          {"categories", jsonOf(classes)},
                                          {"splits", splits},
                                          {"sample_attributes", jsonOf(namesOf(dataset.samples.attributes))},
                                          {"object_attributes", jsonOf(namesOf(dataset.objects.attributes))},
                                          {"root", jsonOf(dataset.root)},
                                          {"image_folders", jsonOf(folders)},
                                          {"readings", jsonOf(workspace.opened.readings)},
                                          {"reading", workspace.opened.chosenReading() + 1},
                                          {"loader_findings", dataset.findings.size()},
                                          {"notes", jsonOf(dataset.notes)}});
            return Done;
        }

        QStringList lines;
        const auto add = [&](const char* title, const QString& value) {
            if (!value.isEmpty())
                lines.append(toText(title).leftJustified(12) + value);
        };
        add("Format",
            phrase("%1 (%2)", dataset.format, workspace.opened.readings[workspace.opened.chosenReading()]));
        add("Samples", toText(selection.samples.size()));
        add("Objects", selection.matching.isAboutObjects
                           ? phrase("%1 matching, of %2 in these samples", selection.objects.size(),
                                    selection.objectsInSamples)
                           : toText(selection.objects.size()));
        add("Classes", classes.isEmpty() ? QString() : phrase("%1: %2", classes.size(), listed(classes, 8)));
        add("Splits", splitCounts.join(u", "));
        add("Attributes",
            listed(namesOf(dataset.samples.attributes) + namesOf(dataset.objects.attributes), 8));
        add("Images", !dataset.expectsImages ? QString()
                      : !folders.isEmpty()   ? listed(folders, 4)
                      : dataset.samples.size() > 0 && dataset.records && dataset.records->embedsImage(0)
                          ? u"inside the annotation files"_s
                          : u"not found; name their folder with --image-root"_s);

        for (const QString& note : dataset.notes)
            add("Note", note);
        workspace.terminal.print(lines);
        return Done;
    }
};

} // namespace

std::unique_ptr<Command> infoCommand()
{
    return std::make_unique<InfoCommand>();
}

} // namespace proofsheet

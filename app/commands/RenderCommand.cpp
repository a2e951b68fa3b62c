#include "app/commands/Command.h"
#include "loaders/export/Output.h"
#include "model/files/Path.h"
#include "model/images/Encode.h"
#include "model/transforms/Tensor.h"
#include "views/overlay/Sheets.h"

namespace proofsheet {
namespace {

/// By the whole name, else by the file name, else by that without its extension.
Result<Row> sampleCalled(const QString& name, const Workspace& workspace)
{
    const Dataset& dataset = workspace.dataset();
    std::array<std::vector<Row>, 3> found;
    const std::string needle = name.toStdString();
    for (const Row sample : workspace.selection.samples) {
        if (dataset.samples.name[sample].find(needle) == std::string_view::npos)
            continue;
        const QString own = dataset.samples.name.text(sample);
        if (own == name || path::fileName(own) == name || path::stem(own) == name)
            found[own == name ? 0 : path::fileName(own) == name ? 1 : 2].push_back(sample);
    }
    for (const std::vector<Row>& samples : found) {
        if (samples.size() == 1)
            return samples.front();
        if (!samples.empty())
            return fail(
                phrase("%1 samples are called \"%2\"; give the whole name, or narrow them with --split",
                       samples.size(), name));
    }
    return fail(phrase("there is no sample \"%1\" in the selection; proofsheet list prints the names", name));
}

class RenderCommand final : public Command {
public:
    RenderCommand()
        : Command({"render", "Draw one sample, or a contact sheet of the selection",
                   "proofsheet render ~/data/coco sheet.png --where 'class = dog' --limit 24\n"
                   "proofsheet render ~/data/coco crops.jpg --where 'class = person' --objects\n"
                   "proofsheet render ~/data/coco x.npy --limit 1 --transform 'resize(256), "
                   "center_crop(224), to_tensor'"})
    {}

    void addOptions(CLI::App& app) override
    {
        addText(app, "OUT", m_path, "",
                u"A .png or .jpg file, or .npy for the array that the transforms produce"_s)
            ->required();
        addText(app, "--sample", m_sample, "NAME", u"Only this sample, at its own size"_s);
        app.add_flag("--no-overlay", m_isBare, "Only the pixels");
        app.add_flag("--objects", m_showsCrops, "A sheet of crops, one for each matching object");
        app.add_option("--cell", m_cellSide, "The width of a sheet's cells (256)")
            ->check(CLI::Range(32, 2048))
            ->type_name("N");
    }

    bool draws() const override { return !isArray() && (!m_isBare || m_sample.isEmpty()); }

    Result<> prepare(const Request&, Workspace&) override
    {
        if (!isArray() && !isJpeg() && !path::hasExtension(m_path, u"png"))
            return fail(u"the output must end in .png, .jpg or .npy"_s, m_path);
        return {};
    }

    Result<ExitStatus> run(Workspace& workspace) override
    {
        const std::vector<Row>& samples = workspace.selection.samples;
        if (samples.empty())
            return fail(u"nothing is selected, so there is nothing to draw"_s);
        if (isArray() && m_sample.isEmpty() && samples.size() > 1)
            return fail(u"an array holds one sample; name it with --sample"_s);
        m_style = OverlayStyle::of(workspace.snapshot, shared(workspace.selection));
        m_style.layers = m_isBare ? Layers() : allLayers;
        return confirmOutsideDataset(m_path, workspace.dataset())
            .and_then([&] {
                if (!m_sample.isEmpty())
                    return sampleCalled(m_sample, workspace).and_then([&](Row sample) {
                        return drawSample(sample, workspace);
                    });
                return isArray() ? drawSample(samples.front(), workspace) : drawSheet(workspace);
            })
            .and_then([&](const QByteArray& content) { return workspace.save(m_path, content); })
            .map([&] {
                if (printsJson)
                    workspace.terminal.print(Json{{"file", jsonOf(m_path)}});
                return Done;
            });
    }

private:
    bool isArray() const { return path::hasExtension(m_path, u"npy"); }
    bool isJpeg() const { return path::hasExtension(m_path, u"jpg") || path::hasExtension(m_path, u"jpeg"); }
    Result<QByteArray> encoded(const QImage& picture) const
    {
        return isJpeg() ? encodeJpeg(picture) : encodePng(picture);
    }

    Result<QByteArray> drawSample(Row sample, Workspace& workspace) const
    {
        const bool wantsPixelsOnly = isArray() || m_isBare;
        Result<Scene> scene = loadScene(workspace.snapshot, sample, {.withOutlines = !wantsPixelsOnly});
        if (scene->pixels.isNull() && wantsPixelsOnly)
            return fail(scene->imageProblem.value_or(Error{u"the sample has no image"_s}));
        for (const std::optional<Error>& problem : {scene->imageProblem, scene->shapeProblem}) {
            if (problem)
                workspace.terminal.tell(problem->text());
        }
        if (const Transform& transform = workspace.supplier.transform; transform.isActive() || isArray()) {
            scene = transformScene(*scene, transform, workspace.dataset(),
                                   {.wantsPicture = !isArray(), .wantsTensor = isArray()});
            if (scene && !wantsPixelsOnly)
                scene->traceOutlines(true);
        }
        return scene.and_then([&](const Scene& drawn) -> Result<QByteArray> {
            if (isArray())
                return drawn.tensor->toNpy();
            if (pixelCount(drawn.size) > mostPixels)
                return fail(u"the sample's declared size is too large to draw"_s, {}, Error::Code::TooLarge);
            return encoded(m_isBare ? drawn.pixels : renderScene(drawn, m_style));
        });
    }

    Result<QByteArray> drawSheet(Workspace& workspace) const
    {
        constexpr size_t mostCells = 400;
        const std::vector<Row>& items =
            m_showsCrops ? workspace.selection.objects : workspace.selection.samples;
        if (items.empty())
            return fail(u"the selection has no objects to crop"_s);
        if (items.size() > mostCells)
            workspace.terminal.tell(phrase("The sheet shows the first %1 of %2.", mostCells, items.size()));
        std::vector<TileSubject> subjects;
        for (const Row item : std::span(items).first(std::min(items.size(), mostCells)))
            subjects.push_back(m_showsCrops ? TileSubject{workspace.snapshot.object(item).sample(), item}
                                            : TileSubject{item});
        const TileLook look{{m_cellSide, m_showsCrops ? m_cellSide : m_cellSide * 13 / 16},
                            1,
                            m_style,
                            workspace.supplier.transform};
        return renderContactSheet(subjects, look, workspace.progress()).and_then([this](const QImage& sheet) {
            return encoded(sheet);
        });
    }

    QString m_path;
    QString m_sample;
    bool m_isBare = false;
    bool m_showsCrops = false;
    int m_cellSide = 256;
    OverlayStyle m_style;
};

} // namespace

std::unique_ptr<Command> renderCommand()
{
    return std::make_unique<RenderCommand>();
}

} // namespace proofsheet

#pragma once

#include "loaders/export/Output.h"
#include "loaders/export/Subset.h"

#include <QJsonObject>

namespace proofsheet {

/// What a format's writer works with. Counting is thread-safe; naming images is not.
class ExportJob {
public:
    /// What a target format can hold, for beginConversion().
    enum Holds : quint16 {
        Boxes = 1,
        Masks = 2,
        Keypoints = 4,
        Parts = 8,
        Captions = 16,
        ObjectAttributes = 32,
        SampleAttributes = 64,
        Labels = 128,
        Ids = 256,
        OverlappingSplits = 512,
        Crowds = 1024,
    };
    /// The frame that the target's readers see an image with an EXIF orientation in.
    enum class Frame { AsRead, Stored, Upright };

    struct PlacedImage {
        const ExportItem* item;
        QString path;
        /// Set for a crop of one object.
        Row object = noRow;
    };

    ExportJob(const Snapshot& source, const ExportOptions& chosen, Output& folder, Progress& watcher)
        : snapshot(source), dataset(*source.dataset), options(chosen), output(folder), progress(watcher)
    {}

    const Snapshot& snapshot;
    const Dataset& dataset;
    const ExportOptions& options;
    Output& output;
    Progress& progress;
    Subset subset;
    /// What a reader of the export has to know, such as the VOC origin.
    QJsonObject manifest;

    Result<> chooseSubset(const Selection& selection);
    /// Whether the writer can copy the source's own records.
    bool isSameFormat() const { return options.format == dataset.format && !subset.hasPredictions; }

    /// For a conversion, before anything else: reads the images' real sizes, takes out the objects
    /// that the target cannot hold, and counts all that it cannot.
    Result<> beginConversion(int holds, Frame frame);
    /// Whether the item's annotations differ from the source in more than which objects are there.
    bool movesShapes(const ExportItem& item) const;
    /// The item's final objects, without pixels. Their categories are places in Subset::classes.
    Result<Scene> sceneOf(const ExportItem& item);
    /// Calls `visit` for each item's scene from several threads.
    Result<> forEachScene(const std::function<Result<>(const ExportItem&, Scene&)>& visit);
    /// False, and counted as lost, for an object without a finite box. With `shapeSuffices`, a shape will do.
    bool acceptsBox(const SceneObject& object, bool shapeSuffices = false);
    /// The sample's label after renaming, or nothing.
    QString labelOf(Row sample) const;
    /// Every label that there is, in the order of their numbers.
    QStringList labelNames() const;

    enum Naming { KeepsFolders, FlatUniqueStems };
    /// A safe name for the item's image that nothing else in `folder` has. The image is written later.
    QString placeImage(const ExportItem& item, const QString& folder, Naming naming, Row object = noRow);
    const std::vector<PlacedImage>& placedImages() const { return m_placed; }

    void lose(const QString& what, qint64 count = 1) { add(m_report.losses, what, count); }
    /// Of the samples or the objects, whichever the attribute belongs to.
    void loseValuesOf(const Attribute& attribute);
    void loseFurtherSplits();
    void change(const QString& what, qint64 count = 1) { add(m_report.changes, what, count); }
    void repair(const QString& check, qint64 count = 1) { add(m_report.repairs, check, count); }
    /// For an object that was in the subset but is not written after all.
    void dropObject(Row object) { subset.objects[object] = 0; }
    /// Says it once.
    void note(const QString& sentence);
    void markSizeEstimated() { m_report.isSizeEstimated = true; }
    ExportReport report() const;

private:
    void add(ExportReport::Counts& counts, const QString& what, qint64 count);
    void chooseClasses();
    void chooseItems(const Selection& selection);
    void chooseSplits();
    Result<> applyRepairs();
    void repairObjects(const QString& check, const Finding& finding);
    QString extensionFor(const ExportItem& item, const QString& given, bool isCrop) const;
    Result<> readHeaders();
    void countLosses(int holds);
    const Attribute* labelSource() const;
    void turnIntoFrame(Scene& scene, const ExportItem& item);

    Frame m_frame = Frame::AsRead;
    int m_holds = ~0;
    std::mutex m_mutex;
    ExportReport m_report;
    std::vector<PlacedImage> m_placed;
    /// From a case-folded path to the source image that has it.
    QHash<QString, QString> m_takenNames;
};

} // namespace proofsheet

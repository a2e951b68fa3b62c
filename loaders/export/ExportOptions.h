#pragma once

#include "model/transforms/TransformScene.h"

namespace proofsheet {

struct ExportOptions {
    enum class Images { Copy, Link, None };
    /// Automatic keeps what a YOLO source has, and is boxes for any other.
    enum class YoloTask { Automatic, Boxes, Polygons, Pose };
    enum class LabelColumns { Name, Index, OneHot };

    struct Share {
        QString split;
        double share = 0;
    };

    QString target;
    /// Empty for the dataset's own.
    QString format;
    Images images = Images::Copy;
    bool onlyMatchingObjects = false;
    /// Leaves out the samples and the objects that are tagged reject.
    bool dropsRejected = false;
    /// Its seed also seeds the new split.
    Transform transform;
    /// Ids of checks, from repairableChecks().
    QStringList repairs;
    /// Classes that get the same name are merged.
    QMap<QString, QString> renamedClasses;
    QStringList droppedClasses;
    /// Replaces the dataset's splits when it is not empty.
    std::vector<Share> newSplit;
    YoloTask yoloTask = YoloTask::Automatic;
    LabelColumns labelColumns = LabelColumns::Name;
    /// For image folders: a crop for each object even if the samples have labels.
    bool crops = false;
    /// A sample attribute to use as the label.
    QString labelField;

    /// How the samples were chosen, and the command that does all this; for the manifest.
    QString query;
    QString command;

    /// From "train=0.8,val=0.2".
    Result<> setNewSplit(const QString& text);
    /// From "old=new".
    Result<> addRenaming(const QString& text);
};

struct Repair {
    QString check;
    /// What it does, as an order.
    QString action;
};

Repair missingImageRepair();
const std::vector<Repair>& knownRepairs();
QStringList repairableChecks();

} // namespace proofsheet

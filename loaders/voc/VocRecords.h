#pragma once

#include "loaders/voc/VocLists.h"
#include "model/dataset/Dataset.h"

namespace proofsheet::voc {

/// One folder of XML files, with what belongs to it.
struct Collection {
    QString base;
    /// Such as "VOC2007", when the dataset has several.
    QString name;
    std::vector<ListFile> lists;
    /// From an XML file's stem to its mask.
    QHash<QString, QString> classMasks;
    QHash<QString, QString> objectMasks;
};

/// Reads a sample's XML file and masks again when its shapes are wanted.
class VocRecords final : public Records {
public:
    int origin = 1;
    /// A sample's is the one with the place of its image folder.
    std::vector<Collection> collections;
    /// For each index of a class mask, from 1, the class's name.
    QStringList maskClasses;

    Result<SampleShapes> shapes(const Dataset& dataset, Row sample) const override;

private:
    Result<> addDetails(const Dataset& dataset, Row sample, SampleShapes& shapes) const;
};

} // namespace proofsheet::voc
